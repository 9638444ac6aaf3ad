import { type ExtensionContext, window } from 'vscode';
import { showingErrors } from '../command';
import { workingFolder } from '../folders';
import { t } from '../locale';
import { type LessonItem, lessonItems } from './choosing';

const PAUSE_MS = 200;

export async function searchLessons(context: ExtensionContext): Promise<void> {
  const folder = await workingFolder();
  const editor = window.activeTextEditor;
  const picker = window.createQuickPick<LessonItem>();
  // The editor would put a title that holds the typed letters above a better match. Its typings lack the switch.
  Object.assign(picker, { sortByLabel: false });
  picker.title = t('Search Lessons', '搜索经验');
  picker.placeholder = t('An error message, or words about the problem', '错误信息，或描述问题的词语');
  picker.value = editor?.document.getText(editor.selection).replace(/\s+/g, ' ').slice(0, 500) ?? '';
  let pause: NodeJS.Timeout | undefined;
  const refresh = async (query: string): Promise<void> => {
    const items = await showingErrors(() =>
      lessonItems(context, { folder, query: query.trim() || undefined, limit: 20 }),
    );
    if (query !== picker.value) return;
    picker.items = items ?? [];
    picker.busy = false;
    picker.title = picker.items.length > 0 ? t('Search Lessons', '搜索经验') : t('No lesson matches', '没有匹配的经验');
  };
  picker.onDidChangeValue((query) => {
    picker.busy = true;
    clearTimeout(pause);
    pause = setTimeout(refresh, PAUSE_MS, query);
  });
  picker.onDidAccept(() => {
    const [chosen] = picker.selectedItems;
    if (!chosen) return;
    picker.hide();
    void window.showTextDocument(chosen.uri);
  });
  picker.onDidHide(() => {
    clearTimeout(pause);
    picker.dispose();
  });
  picker.busy = true;
  picker.show();
  await refresh(picker.value);
}
