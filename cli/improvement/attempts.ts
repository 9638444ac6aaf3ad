import { existsSync, realpathSync } from 'node:fs';
import { dirname, join } from 'node:path';
import type { Command } from 'commander';
import { loopsIn } from '../../improvement/history';
import type { Loop } from '../../improvement/record';
import { cardOf } from '../../reports/improvement/card';
import { cardPage } from '../../reports/improvement/html';
import { resultsTsv } from '../../reports/improvement/results-tsv';
import { cardText } from '../../reports/improvement/text';
import { t } from '../../workspace/locale';
import { ancestors, projectRoot } from '../../workspace/project';
import { findSkills } from '../../workspace/skills';
import { UserError } from '../../workspace/user-error';
import { formatOption } from '../command';
import { collect } from '../evaluation/options';
import { print, printJson } from '../terminal-text';

/** The loops of the skills at or under a path, oldest first, each with its SKILL.md. */
export function loopsUnder(path: string): { loop: Loop; skillFile: string }[] {
  const files = findSkills([path]).files.map((file) => realpathSync.native(file));
  const roots = new Set(files.map((file) => projectRoot(dirname(file))));
  return [...roots]
    .flatMap((root) => {
      // Without git, so that an untrusted workspace can show its history.
      const repository = ancestors(root).find((folder) => existsSync(join(folder, '.git'))) ?? root;
      return loopsIn(root).map((loop) => ({ loop, skillFile: join(repository, loop.skill.path) }));
    })
    .filter(({ skillFile }) => files.includes(skillFile))
    .sort((a, b) => a.loop.startedAt.localeCompare(b.loop.startedAt));
}

function loopWithId(loops: Loop[], id: string): Loop {
  const loop = loops.find((each) => each.id === id);
  if (loop) return loop;
  const known = loops.map((each) => each.id).join(', ') || '–';
  throw new UserError(t(`There is no loop ${id}. The loops are: ${known}`, `没有 id 为 ${id} 的改进。现有：${known}`));
}

function run(path: string, { format, id }: { format: string; id?: string[] }): void {
  const all = loopsUnder(path).map(({ loop }) => loop);
  const loops = id ? id.map((wanted) => loopWithId(all, wanted)) : all;
  const shown = id ? loops : loops.toReversed();
  if (format === 'tsv') process.stdout.write(resultsTsv(loops));
  else if (format === 'html') process.stdout.write(cardPage(shown));
  else if (format === 'json') printJson({ loops: shown.map(cardOf) });
  else print(shown.map(cardText).join('\n\n\n') || t('Nothing has been tried yet.', '还没有任何尝试。'));
}

export function define(command: Command): void {
  command
    .argument('[path]', 'a skill, or a folder of them', '.')
    .option('--id <id>', 'only this loop; may be repeated', collect)
    .addOption(formatOption('text', 'json', 'tsv', 'html'))
    .action(run);
}
