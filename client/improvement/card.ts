import { join } from 'node:path';
import { type ExtensionContext, Uri, window } from 'vscode';
import { read, run } from '../app/requests';
import { saveFile } from '../app/save-file';
import type { SkillLocation } from '../current-skill';
import { rootOf } from '../folders';
import { forgetJob } from '../jobs/unfinished';
import { t } from '../locale';
import { showPage } from '../pages/panel';
import { keyedEndpoints } from '../runners/api-key';

/** A skill, or a folder of them. */
export type NamedFolder = Pick<SkillLocation, 'folder' | 'name'>;

export const improving = (name: string): string => t(`Improving ${name}`, `正在改进 ${name}`);

export async function exportResults(context: ExtensionContext, folder: string): Promise<void> {
  const table = await read(context, 'exportAttempts', { path: folder });
  // Beside SKILL.md the file would become part of the skill, and show the agent its own marks.
  const target = await window.showSaveDialog({ defaultUri: Uri.file(join(rootOf(folder) ?? folder, 'results.tsv')) });
  if (!target) return;
  await saveFile(context, target, Buffer.from(table));
  await window.showTextDocument(target);
}

/** Shows the loops with these ids, or else every loop, newest first. */
export async function showCards(
  context: ExtensionContext,
  { folder, name }: NamedFolder,
  ids?: string[],
): Promise<void> {
  const { html, cards } = await read(context, 'renderAttempts', { path: folder, ids });
  const redraw = async (): Promise<string> => (await read(context, 'renderAttempts', { path: folder, ids })).html;
  const resume = async (id: string): Promise<void> => {
    const { runner, judge } = cards.find((card) => card.id === id)?.endpoints ?? {};
    const endpoints = await keyedEndpoints(context, { baseUrl: runner, judgeBaseUrl: judge });
    const { loops } = await run(
      context,
      'resumeLoop',
      { ...endpoints, path: folder, id },
      { title: improving(name), measures: folder },
    );
    if (loops[0]?.finishedAt) forgetJob(context, { name: 'improveSkills', folder });
    await showCards(context, { folder, name }, ids);
  };
  const change = (direction: 'apply' | 'undo') => async (id: string) => {
    // Unsaved edits are saved first, so that they are merged with the change and never written over.
    const changing = run(context, 'changeFiles', { path: folder, ids: [id], direction }, { measures: folder });
    await changing.finally(() => showCards(context, { folder, name }, ids));
  };
  const actions = {
    apply: change('apply'),
    undo: change('undo'),
    resume,
    export: () => exportResults(context, folder),
  };
  showPage({ id: `improvement ${folder}`, title: t(`Improvement: ${name}`, `改进：${name}`), html, redraw, actions });
}
