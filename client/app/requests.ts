import { basename, dirname } from 'node:path';
import { type CancellationToken, EventEmitter, type ExtensionContext, ProgressLocation, window } from 'vscode';
import type { ReadingName, RequestOf, ResponseOf, UseCaseName } from '../../app/requests';
import type { Progress } from '../../workspace/conversation';
import { plainText } from '../escaping';
import { t } from '../locale';
import { keyEnvironment } from '../runners/api-key';
import { saveEdits } from '../saving';
import { requireTrust } from '../trust';
import { askChild, type ChildOptions, either } from './child';
import { offerRemedy } from './remedies';

export interface TaskOptions extends ChildOptions {
  /** Shown in a progress notification that can cancel the task. Leave it out for a quick one. */
  title?: string;
  /** The folder of the skill or library that the task measures. Its edits are saved, and it has one task at a time. */
  measures?: string;
  /** A failure goes to the caller at once, without waiting for the author to press its button. */
  showsErrors?: boolean;
}

/** Fired when what is stored of any skill may have changed. */
export const evidenceChanged = new EventEmitter<void>();

const measuring = new Map<string, { done: Promise<unknown>; token?: CancellationToken }>();

async function exclusively<Result>({ measures, token }: TaskOptions, work: () => Promise<Result>): Promise<Result> {
  if (!measures) return work();
  const earlier = measuring.get(measures);
  // A cancelled task has gone from view, but may still be ending its agents.
  if (earlier?.token?.isCancellationRequested) await earlier.done.catch(() => {});
  if (measuring.has(measures)) {
    const name = basename(measures);
    throw new Error(
      t(
        `${name} is being measured already. Wait for that, or cancel it.`,
        `${name} 正在测量中。请等待完成，或先取消。`,
      ),
    );
  }
  const done = saveEdits(measures)
    .then(work)
    .finally(() => {
      measuring.delete(measures);
      evidenceChanged.fire();
    });
  measuring.set(measures, { done, token });
  return done;
}

async function withProgress<Result>(
  options: TaskOptions,
  work: (options: TaskOptions) => Promise<Result>,
): Promise<Result> {
  if (!options.title) return work(options);
  const notification = { location: ProgressLocation.Notification, title: plainText(options.title), cancellable: true };
  return window.withProgress(notification, (bar, token) => {
    let shown = 0;
    const onProgress = (progress: Progress): void => {
      const { done = 0, total } = progress;
      // A notification runs lines together, so it takes only the first, without the colon that leads to the rest.
      const message = progress.message.replace(/[:：]?\n.*/s, '');
      const percent = total ? (100 * done) / total : shown;
      bar.report({
        message: plainText(total ? `${done}/${total} · ${message}` : message),
        increment: total ? percent - shown : undefined,
      });
      shown = percent;
      options.onProgress?.(progress);
    };
    return work({ ...options, onProgress, token: either(token, options.token) });
  });
}

function folderOf(request: unknown, { measures }: TaskOptions): string | undefined {
  const { skill, folder } = Object(request);
  return measures ?? (typeof skill === 'string' ? dirname(skill) : folder);
}

/** Calls a use case that runs nothing. It is allowed in an untrusted workspace, and gets no key. */
export function read<Name extends ReadingName>(
  context: ExtensionContext,
  name: Name,
  request: RequestOf<Name>,
  options: Omit<TaskOptions, 'measures' | 'showsErrors'> = {},
): Promise<ResponseOf<Name>> {
  const folder = folderOf(request, options);
  return withProgress({ ...options, folder }, (watched) => askChild(context, name, request, watched));
}

/**
 * Calls any use case, in a trusted workspace. An error with a remedy is shown with its button, which may send the
 * request again with changed options. The caller then gets that response, or a `CancellationError`.
 */
export async function run<Name extends UseCaseName>(
  context: ExtensionContext,
  name: Name,
  request: RequestOf<Name> & object,
  options: TaskOptions = {},
): Promise<ResponseOf<Name>> {
  requireTrust();
  const keys = await keyEnvironment(context, request as object);
  try {
    return await withProgress({ ...options, folder: folderOf(request, options) }, (watched) =>
      exclusively(watched, () => askChild(context, name, request, watched, keys)),
    );
  } catch (error) {
    if (options.showsErrors) throw error;
    return run(context, name, { ...request, ...(await offerRemedy(error)) }, options);
  }
}
