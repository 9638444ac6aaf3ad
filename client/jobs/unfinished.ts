import { CancellationError, commands, type ExtensionContext, window } from 'vscode';
import type { RequestOf, ResponseOf } from '../../app/requests';
import { RemediableError } from '../app/remedies';
import { evidenceChanged, run, type TaskOptions } from '../app/requests';
import { messageOf, tell } from '../command';
import { plainText } from '../escaping';
import { t } from '../locale';

export const RESUME_COMMAND = 'skillgauge.resumeJob';

/** The use cases that keep their runs, and go on when they are sent the same request with `resume`. */
export type JobName = 'drill' | 'measureSections' | 'measureTriggers' | 'evaluateBatchWithPage' | 'improveSkills';

/** Its request names its runner, so it goes on with that one, whichever is chosen by then. */
export interface Job<Name extends JobName = JobName> {
  name: Name;
  request: RequestOf<Name>;
  title: string;
  /** Of the skill or library that it measures. */
  folder: string;
}

type JobKey = Pick<Job, 'name' | 'folder'>;

const REMEMBERED = 'unfinished.v1';

const running = new Set<JobKey>();

const isSame = (a: JobKey, b: JobKey): boolean => a.name === b.name && a.folder === b.folder;

const remembered = ({ workspaceState }: ExtensionContext): Job[] => workspaceState.get(REMEMBERED) ?? [];

function replace(context: ExtensionContext, key: JobKey, jobs: Job[]): void {
  const others = remembered(context).filter((each) => !isSame(each, key));
  void context.workspaceState.update(REMEMBERED, [...others, ...jobs]);
}

/** The jobs that were cancelled, lost their server, or were cut short by a reload. */
export function unfinishedJobs(context: ExtensionContext): Job[] {
  return remembered(context).filter((job) => ![...running].some((each) => isSame(each, job)));
}

export function forgetJob(context: ExtensionContext, key: JobKey): void {
  replace(context, key, []);
  evidenceChanged.fire();
}

async function offerToResume(context: ExtensionContext, job: Job, error?: unknown): Promise<void> {
  const saved = t(
    `${job.title}: unfinished. The finished runs are saved.`,
    `${job.title}：未完成。已完成的运行都已保存。`,
  );
  const resume = t('Resume', '继续');
  const pressed = await (error
    ? window.showErrorMessage(plainText(`${saved} ${messageOf(error)}`), resume)
    : window.showWarningMessage(plainText(saved), resume));
  if (!pressed) return;
  // An extension cannot take its notification down, so the button outlives the job.
  const subject = remembered(context).find((each) => isSame(each, job));
  if (subject) await commands.executeCommand(RESUME_COMMAND, { subject });
  else tell(t('That job has been finished or dismissed.', '该任务已完成，或已被忽略。'));
}

/** Runs a job. Once it has made a run, it is remembered until it is complete, and any other end offers Resume. */
export async function runJob<Name extends JobName>(
  context: ExtensionContext,
  job: Job<Name>,
  isComplete: (response: ResponseOf<Name>) => boolean,
  options: TaskOptions = {},
): Promise<ResponseOf<Name>> {
  const { name, title, folder } = job;
  const request: RequestOf<Name> & object = Object(job.request);
  // A Chinese title says that the job is under way, which an unfinished one is not.
  const resumed = { ...job, title: title.replace(/^正在/, ''), request: { ...request, resume: true } };
  let hasRuns = false;
  const onProgress: TaskOptions['onProgress'] = ({ done }) => {
    if (hasRuns || !done) return;
    hasRuns = true;
    replace(context, job, [resumed]);
  };
  running.add(job);
  try {
    const response = await run(context, name, request, {
      title,
      measures: folder,
      cwd: folder,
      onProgress,
      ...options,
    });
    if (isComplete(response)) forgetJob(context, job);
    else if (hasRuns) void offerToResume(context, resumed);
    return response;
  } catch (error) {
    if (error instanceof RemediableError && error.remedy.code === 'start-anew') {
      forgetJob(context, job);
      // Its button would start an evaluation, and not this job.
      throw new Error(error.message);
    }
    if (!hasRuns || options.showsErrors || error instanceof RemediableError) throw error;
    void offerToResume(context, resumed, error instanceof CancellationError ? undefined : error);
    throw new CancellationError();
  } finally {
    running.delete(job);
  }
}
