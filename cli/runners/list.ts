import type { Command } from 'commander';
import { listRunners } from '../../app/runners/list';
import { t } from '../../workspace/locale';
import { formatOption } from '../command';
import { print, printJson } from '../terminal-text';
import { describeFound, howToGetAModel } from './advice';

async function list(folder: string, { format }: { format: string }): Promise<void> {
  const { configured, found } = await listRunners({ folder });
  if (format === 'json') return printJson({ configured, found, advice: howToGetAModel() });
  if (configured) print(`${t('Set in skillgauge.json:', 'skillgauge.json 中的设置：')} ${JSON.stringify(configured)}`);
  print(describeFound(found));
}

export function define(command: Command): void {
  command
    .argument('[folder]', 'a folder of the project whose settings apply', '.')
    .addOption(formatOption('text', 'json'))
    .action(list);
}
