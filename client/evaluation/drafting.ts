import { CancellationError, Uri, window } from 'vscode';
import { read, run } from '../app/requests';
import { plainText } from '../escaping';
import { t } from '../locale';
import { openAt } from '../opening';
import { saveEdits } from '../saving';
import { requireTrust } from '../trust';
import { measuring, runRequest, type SkillContext } from './tasks';

type Drafts = 'cases' | 'triggers';

/** Returns when the skill has some that can be run. Else the author has a file to work on, or has said no. */
async function draft(subject: SkillContext, kind: Drafts): Promise<number> {
  const request = { ...(await runRequest(subject, { optional: true })), triggers: kind === 'triggers' };
  const drafted = await run(subject.context, 'draft', request, measuring(subject, subject.skill.name));
  if (drafted.state === 'ready' && drafted.count > 0) return drafted.count;
  if (drafted.state === 'awaits-author') {
    await window.showTextDocument(Uri.file(drafted.file), { preview: false });
    void window.showInformationMessage(plainText(drafted.message));
  }
  throw new CancellationError();
}

/** Drafts cases or trigger tests where the skill has none, and opens a faulty file at its line. */
export async function ensure(subject: SkillContext, kind: Drafts): Promise<void> {
  requireTrust();
  await saveEdits(subject.skill.folder);
  const [listed] = await read(subject.context, 'listCases', { paths: [subject.skill.file] });
  if (listed?.[kind].length) return;
  if (!listed?.fault) return void (await draft(subject, kind));
  if (listed.remedy?.code === 'open-file') await openAt(listed.remedy.file, listed.remedy.line);
  throw new Error(listed.fault);
}

export async function draftMoreCases(subject: SkillContext): Promise<void> {
  const count = await draft(subject, 'cases');
  void window.showInformationMessage(t(`Cases of this skill: ${count}.`, `该技能的用例数：${count}。`));
}
