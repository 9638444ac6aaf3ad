import { CancellationError, Uri, window } from 'vscode';
import type { Drafted } from '../../cli/cases/draft';
import type { CaseListing } from '../../cli/cases/list';
import { runCliJson } from '../cli-task';
import { plainText } from '../escaping';
import { t } from '../locale';
import { openAt } from '../opening';
import { runnerArgs } from '../runners/choice';
import { callOn, measuring, reading, type Subject } from './tasks';

type Drafts = 'cases' | 'triggers';

/** Opens the file that a refusal names, at its line, so that the author can mend it at once. */
async function openAtFault(fault: string): Promise<void> {
  const [, file, line] = /^(.+?):(\d+): /.exec(fault) ?? [];
  if (file) await openAt(file, Number(line));
}

/** Returns when the skill has some that can be run. Else the author has a file to work on, or has said no. */
async function draft(subject: Subject, kind: Drafts): Promise<number> {
  const { context, skill } = subject;
  const runner = await runnerArgs(context, skill.folder, { optional: true });
  const call = callOn(subject, 'draft', ...(kind === 'triggers' ? ['--triggers'] : []), ...runner);
  const drafted = await runCliJson<Drafted>(context, { ...call, title: skill.name });
  if (drafted.state === 'ready' && drafted.count > 0) return drafted.count;
  if (drafted.state === 'awaits-author') {
    await window.showTextDocument(Uri.file(drafted.file), { preview: false });
    void window.showInformationMessage(plainText(drafted.message));
  }
  throw new CancellationError();
}

/** Drafts cases or trigger tests where the skill has none. */
export async function ensure(subject: Subject, kind: Drafts): Promise<void> {
  const [listed] = (await runCliJson<CaseListing>(subject.context, reading(subject, 'cases'))).skills;
  if (listed?.[kind].length) return;
  if (!listed?.fault) return void (await draft(subject, kind));
  await openAtFault(listed.fault);
  throw new Error(listed.fault);
}

export async function draftMoreCases(subject: Subject): Promise<void> {
  const count = await measuring(subject, () => draft(subject, 'cases'));
  void window.showInformationMessage(t(`Cases of this skill: ${count}.`, `该技能的用例数：${count}。`));
}
