import { type Command, Option } from 'commander';
import { changeFiles, exportAttempts, listAttempts, renderAttempts } from '../../app/improvement/attempts';
import { cardOf } from '../../reports/improvement/card';
import { presenceText } from '../../reports/improvement/wording';
import { t } from '../../workspace/locale';
import { formatOption } from '../command';
import { collect } from '../evaluation/options';
import { print, printJson } from '../terminal-text';
import { cardWithCommand } from './cards';

interface Flags {
  format: string;
  id?: string[];
  apply?: boolean;
  undo?: boolean;
}

function run(path: string, { format, id, apply, undo }: Flags): void {
  const changed = apply || undo ? changeFiles({ path, ids: id, direction: undo ? 'undo' : 'apply' }) : undefined;
  const request = { path, ids: changed?.map((loop) => loop.id) ?? id };
  if (format === 'tsv') process.stdout.write(exportAttempts(request));
  else if (format === 'html') process.stdout.write(renderAttempts(request).html);
  else if (format === 'json') printJson({ loops: listAttempts(request).map(cardOf) });
  else if (changed) print(changed.map((loop) => `${loop.skill.name}: ${presenceText(loop)}`).join('\n'));
  else {
    const cards = listAttempts(request).map((loop) => cardWithCommand(loop, path));
    print(cards.join('\n\n\n') || t('Nothing has been tried yet.', '还没有任何尝试。'));
  }
}

export function define(command: Command): void {
  command
    .argument('[path]', 'a skill, or a folder of them', '.')
    .option('--id <id>', 'only this loop; may be repeated', collect)
    .option('--apply', "put the last loop's changes in your files")
    .addOption(new Option('--undo', 'take them out again').conflicts('apply'))
    .addOption(formatOption('text', 'json', 'tsv', 'html'))
    .action(run);
}
