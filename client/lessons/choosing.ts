import { type ExtensionContext, type QuickPickItem, Uri, window } from 'vscode';
import type { ListedLesson } from '../../cli/lessons/lessons-reading';
import { runCliJson } from '../cli-task';
import { withoutIcons } from '../escaping';
import { workingFolder } from '../folders';
import { answered } from '../input';
import { t } from '../locale';
import { saveEdits } from '../saving';

export function lessonItem({ title, status, domain, credit, path }: ListedLesson): QuickPickItem & { uri: Uri } {
  const notes = [
    domain,
    status === 'draft' && t('draft, not reviewed', '草稿，未经评审'),
    credit.verified + credit.refuted > 0 &&
      t(
        `verified ${credit.verified}, refuted ${credit.refuted}`,
        `${credit.verified} 次验证，${credit.refuted} 次否定`,
      ),
  ];
  return {
    label: withoutIcons(title),
    description: withoutIcons(notes.filter(Boolean).join(' · ')),
    uri: Uri.file(path),
  };
}

export async function listLessons(context: ExtensionContext, cwd: string): Promise<ListedLesson[]> {
  const call = { args: ['lessons', 'list'], cwd, runsNothing: true };
  return (await runCliJson<{ lessons: ListedLesson[] }>(context, call)).lessons;
}

/** The lesson in the editor, else the draft that the author picks. It is saved first. */
export async function currentLesson(context: ExtensionContext): Promise<{ path: string; cwd: string }> {
  const cwd = await workingFolder();
  const lessons = await listLessons(context, cwd);
  const open = window.activeTextEditor?.document.uri.toString();
  const drafts = lessons.filter(({ status }) => status === 'draft').map(lessonItem);
  const inView = lessons.map(lessonItem).find(({ uri }) => uri.toString() === open);
  if (!inView && drafts.length === 0) throw new Error(t('This project has no draft lesson.', '此项目没有经验草稿。'));
  const chosen =
    inView ?? answered(await window.showQuickPick(drafts, { placeHolder: t('Which draft?', '哪一份草稿？') }));
  await saveEdits(chosen.uri.fsPath);
  return { path: chosen.uri.fsPath, cwd };
}
