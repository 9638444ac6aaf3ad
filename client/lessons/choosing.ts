import { type ExtensionContext, type QuickPickItem, Uri, window } from 'vscode';
import type { LessonQuery } from '../../app/lessons/find';
import { read } from '../app/requests';
import { withoutIcons } from '../escaping';
import { workingFolder } from '../folders';
import { answered } from '../input';
import { t } from '../locale';
import { saveEdits } from '../saving';

export type LessonItem = QuickPickItem & { uri: Uri; isDraft: boolean };

export async function lessonItems(context: ExtensionContext, query: LessonQuery): Promise<LessonItem[]> {
  const { lessons } = await read(context, 'listLessons', query);
  return lessons.map(({ title, status, domain, credit: { verified, refuted }, path, fix }) => {
    const notes = [
      domain,
      status === 'draft' && t('draft, not reviewed', '草稿，未经评审'),
      verified + refuted > 0 && t(`verified ${verified}, refuted ${refuted}`, `${verified} 次验证，${refuted} 次否定`),
    ];
    return {
      label: withoutIcons(title),
      description: withoutIcons(notes.filter(Boolean).join(' · ')),
      detail: fix && withoutIcons(fix),
      alwaysShow: query.query !== undefined,
      uri: Uri.file(path),
      isDraft: status === 'draft',
    };
  });
}

/** Saves and returns the lesson in the editor, or else the draft that the author picks. */
export async function currentLesson(context: ExtensionContext): Promise<{ folder: string; lesson: string }> {
  const folder = await workingFolder();
  const items = await lessonItems(context, { folder });
  const drafts = items.filter(({ isDraft }) => isDraft);
  const inView = items.find(({ uri }) => uri.toString() === window.activeTextEditor?.document.uri.toString());
  if (!inView && drafts.length === 0) throw new Error(t('This project has no draft lesson.', '此项目没有经验草稿。'));
  const { uri } =
    inView ?? answered(await window.showQuickPick(drafts, { placeHolder: t('Which draft?', '哪一份草稿？') }));
  await saveEdits(uri.fsPath);
  return { folder, lesson: uri.fsPath };
}
