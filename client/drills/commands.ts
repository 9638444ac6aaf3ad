import { type ExtensionContext, Uri, window } from 'vscode';
import type { DrillRequest } from '../../app/drills/drill';
import type { NotDrilled } from '../../evaluation/drills/drill';
import { read, run, type TaskOptions } from '../app/requests';
import { tell } from '../command';
import { skillAt } from '../current-skill';
import { ensure } from '../evaluation/drafting';
import { runRequest, type SkillContext } from '../evaluation/tasks';
import { type Job, runJob } from '../jobs/unfinished';
import { t } from '../locale';
import { showPage } from '../pages/panel';
import { saveEdits } from '../saving';

type Choice = Pick<DrillRequest, 'line' | 'withoutLine'>;

async function drillJob(subject: SkillContext, choice: Choice): Promise<Job<'drill'>> {
  await ensure(subject, 'cases');
  const { name, folder } = subject.skill;
  const request = { ...(await runRequest(subject)), ...choice };
  return { name: 'drill', request, title: t(`Drilling ${name}`, `正在演练 ${name}`), folder };
}

export async function runDrills(subject: SkillContext, choice: Choice, options: TaskOptions): Promise<void> {
  await runJob(subject.context, await drillJob(subject, choice), ({ isComplete }) => isComplete, options);
}

async function saveAsCase({ context, skill }: SkillContext, line: number): Promise<void> {
  await saveEdits(skill.folder);
  const { file, ids } = await run(context, 'saveDrillsAsCases', { skill: skill.file, line: [line] });
  if (ids.length === 0) return tell(t('The skill has this case already.', '该技能已有此用例。'));
  await window.showTextDocument(Uri.file(file), { preview: false });
}

/** Opens the stored drills, or those of one line. `refused` are the rules that a job could not drill, with why. */
export async function showDrills(subject: SkillContext, line?: number, refused?: NotDrilled[]): Promise<void> {
  const { context, skill } = subject;
  const redraw = (): Promise<string> => read(context, 'storedDrillsPage', { skill: skill.file, line, refused });
  showPage({
    id: `drills:${skill.file}`,
    title: `${t('Drills', '演练')}: ${skill.name}`,
    html: await redraw(),
    keepsPlace: false,
    redraw,
    actions: {
      drill: (at) => drillAndShow(subject, { line: [Number(at)] }),
      drillAll: () => drillAndShow(subject),
      withoutLine: (at) => drillAndShow(subject, { line: [Number(at)], withoutLine: true }),
      save: (at) => saveAsCase(subject, Number(at)),
    },
  });
}

export async function showDrillJob(context: ExtensionContext, job: Job<'drill'>): Promise<void> {
  const { skill, line } = job.request;
  const { notDrilled } = await runJob(context, job, ({ isComplete }) => isComplete);
  await showDrills({ context, skill: skillAt(skill) }, line?.length === 1 ? line[0] : undefined, notDrilled);
}

export async function drillAndShow(subject: SkillContext, choice: Choice = {}): Promise<void> {
  await showDrillJob(subject.context, await drillJob(subject, choice));
}
