import { type ExtensionContext, window } from 'vscode';
import type { FoundLesson } from '../../cli/lessons/lessons-reading';
import { runCliJson } from '../cli-task';
import { showingErrors } from '../command';
import { withoutIcons } from '../escaping';
import { workingFolder } from '../folders';
import { t } from '../locale';
import { lessonItem, listLessons } from './choosing';

const PAUSE_MS = 200;

type Item = ReturnType<typeof lessonItem>;

async function itemsFor(context: ExtensionContext, cwd: string, query: string): Promise<Item[]> {
  if (!query.trim()) return (await listLessons(context, cwd)).map(lessonItem);
  // The space keeps a query such as `--help` from being read as a flag.
  const call = { args: ['lessons', 'search', '--limit', '20', ` ${query}`], cwd, runsNothing: true };
  const { lessons } = await runCliJson<{ lessons: FoundLesson[] }>(context, call);
  return lessons.map((lesson) => ({ ...lessonItem(lesson), detail: withoutIcons(lesson.fix), alwaysShow: true }));
}

export async function searchLessons(context: ExtensionContext): Promise<void> {
  const cwd = await workingFolder();
  const editor = window.activeTextEditor;
  const picker = window.createQuickPick<Item>();
  // The editor would put a title that holds the typed letters above a better match. Its typings lack the switch.
  Object.assign(picker, { sortByLabel: false });
  picker.title = t('Search Lessons', '搜索经验');
  picker.placeholder = t('An error message, or words about the problem', '错误信息，或描述问题的词语');
  picker.value = editor?.document.getText(editor.selection).replace(/\s+/g, ' ').slice(0, 500) ?? '';
  let pause: NodeJS.Timeout | undefined;
  const refresh = async (query: string): Promise<void> => {
    const items = await showingErrors(() => itemsFor(context, cwd, query));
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
