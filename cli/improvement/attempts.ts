import type { Command } from 'commander';
import { exportAttempts, listAttempts, renderAttempts } from '../../app/improvement/attempts';
import { cardOf } from '../../reports/improvement/card';
import { cardText } from '../../reports/improvement/text';
import { t } from '../../workspace/locale';
import { formatOption } from '../command';
import { collect } from '../evaluation/options';
import { print, printJson } from '../terminal-text';

function run(path: string, { format, id: ids }: { format: string; id?: string[] }): void {
  const request = { path, ids };
  if (format === 'tsv') process.stdout.write(exportAttempts(request));
  else if (format === 'html') process.stdout.write(renderAttempts(request).html);
  else if (format === 'json') printJson({ loops: listAttempts(request).map(cardOf) });
  else
    print(listAttempts(request).map(cardText).join('\n\n\n') || t('Nothing has been tried yet.', '还没有任何尝试。'));
}

export function define(command: Command): void {
  command
    .argument('[path]', 'a skill, or a folder of them', '.')
    .option('--id <id>', 'only this loop; may be repeated', collect)
    .addOption(formatOption('text', 'json', 'tsv', 'html'))
    .action(run);
}
