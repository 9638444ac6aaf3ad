import { CancellationError, type ExtensionContext, Range, Uri, window } from 'vscode';
import type { Drafted } from '../../cli/cases/draft';
import type { CaseListing } from '../../cli/cases/list';
import { runCliJson } from '../cli-task';
import type { SkillLocation } from '../current-skill';
import { t } from '../locale';
import { plainText } from '../notification';
import { runnerArgs } from '../runner-choice';

export type Drafts = 'cases' | 'triggers';

/** Opens the file that a refusal names, at its line, so that the author can mend it at once. */
async function openAtFault(fault: string): Promise<void> {
  const [, file, line] = /^(.+?):(\d+): /.exec(fault) ?? [];
  if (!file) return;
  const row = Number(line) - 1;
  await window.showTextDocument(Uri.file(file), { selection: new Range(row, 0, row, 0) });
}

/** Returns when the skill has some that can be run. Else the author has a file to work on, or has said no. */
export async function draft(context: ExtensionContext, skill: SkillLocation, kind: Drafts): Promise<number> {
  const runner = await runnerArgs(context, skill.folder, { optional: true });
  const drafted = await runCliJson<Drafted>(context, {
    args: ['draft', skill.file, ...(kind === 'triggers' ? ['--triggers'] : []), ...runner],
    cwd: skill.folder,
    title: skill.name,
  });
  if (drafted.state === 'ready' && drafted.count > 0) return drafted.count;
  if (drafted.state === 'awaits-author') {
    await window.showTextDocument(Uri.file(drafted.file), { preview: false });
    void window.showInformationMessage(plainText(drafted.message));
  }
  throw new CancellationError();
}

/** Drafts cases or trigger tests where the skill has none. */
export async function ensure(context: ExtensionContext, skill: SkillLocation, kind: Drafts): Promise<void> {
  const call = { args: ['cases', skill.file], cwd: skill.folder, runsNothing: true };
  const [listed] = (await runCliJson<CaseListing>(context, call)).skills;
  if (listed?.[kind].length) return;
  if (!listed?.fault) return void (await draft(context, skill, kind));
  await openAtFault(listed.fault);
  throw new Error(listed.fault);
}

export async function draftMoreCases(context: ExtensionContext, skill: SkillLocation): Promise<void> {
  const count = await draft(context, skill, 'cases');
  void window.showInformationMessage(
    plainText(t(`Cases of ${skill.name}: ${count}.`, `${skill.name} 的用例数：${count}。`)),
  );
}
