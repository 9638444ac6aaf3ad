import { join } from 'node:path';
import { type ExtensionContext, Uri, window, workspace } from 'vscode';
import type { Card } from '../../reports/improvement/card';
import { runCli, runCliJson } from '../cli-task';
import type { SkillLocation } from '../current-skill';
import { rootOf } from '../folders';
import { t } from '../locale';
import { showPage } from '../pages/panel';
import { keyedEndpoints } from '../runners/api-key';
import { requireTrust } from '../trust';

/** A skill, or a folder of them. */
export type NamedFolder = Pick<SkillLocation, 'folder' | 'name'>;

/** The history is a file, so a name from it goes to a shell only if it is one that we would have made. */
const OUR_BRANCH = /^skillgauge[\p{L}\p{N}/-]+$/u;

export const improving = (name: string): string => t(`Improving ${name}`, `正在改进 ${name}`);

async function attempts(context: ExtensionContext, folder: string, args: string[]): Promise<string> {
  return (await runCli(context, { args: ['attempts', folder, ...args], cwd: folder, runsNothing: true })).stdout;
}

export async function exportResults(context: ExtensionContext, folder: string): Promise<void> {
  const table = await attempts(context, folder, ['--format', 'tsv']);
  // Not beside SKILL.md, where it would become part of the skill and show the agent its own marks.
  const home = rootOf(folder) ?? folder;
  const target = await window.showSaveDialog({ defaultUri: Uri.file(join(home, 'results.tsv')) });
  if (!target) return;
  await workspace.fs.writeFile(target, Buffer.from(table));
  await window.showTextDocument(target);
}

/** Types the command and leaves Enter to the author: only they change their checkout. */
function offerMerge(folder: string, branch = ''): void {
  requireTrust();
  if (!OUR_BRANCH.test(branch)) return;
  const terminal = window.createTerminal({ name: 'Skillgauge', cwd: folder });
  terminal.show();
  terminal.sendText(`git merge ${branch}`, false);
}

export async function showCards(context: ExtensionContext, place: NamedFolder, cards: Card[]): Promise<void> {
  const { folder, name } = place;
  const resume = async (id: string): Promise<void> => {
    const { runner, judge } = cards.find((card) => card.id === id)?.endpoints ?? {};
    const card = await runCliJson<Card>(context, {
      args: [
        'improve',
        folder,
        '--resume',
        '--id',
        id,
        ...Object.entries(await keyedEndpoints(context, { baseUrl: runner, judgeBaseUrl: judge })).flatMap(
          ([name, url]) => [name === 'baseUrl' ? '--base-url' : '--judge-base-url', url],
        ),
      ],
      cwd: folder,
      title: improving(name),
    });
    await showCards(
      context,
      place,
      cards.map((each) => (each.id === id ? card : each)),
    );
  };
  showPage({
    id: `improvement ${folder}`,
    title: t(`Improvement: ${name}`, `改进：${name}`),
    html: await attempts(context, folder, ['--format', 'html', ...cards.flatMap(({ id }) => ['--id', id])]),
    actions: {
      merge: (id) => offerMerge(folder, cards.find((card) => card.id === id)?.branch),
      export: () => exportResults(context, folder),
      resume,
    },
  });
}

/** Every loop of a skill, newest first. */
export async function showAttempts(context: ExtensionContext, skill: NamedFolder): Promise<void> {
  const { loops }: { loops: Card[] } = JSON.parse(await attempts(context, skill.folder, ['--format', 'json']));
  await showCards(context, skill, loops);
}
