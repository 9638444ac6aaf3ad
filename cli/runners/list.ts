import type { Command } from 'commander';
import { discoverRunners, type FoundRunner, howToGetAModel } from '../../evaluation/runners/discovery';
import { t } from '../../workspace/locale';
import type { RunnerChoice } from '../../workspace/settings/runner';
import { loadSettings } from '../../workspace/settings/settings';
import { formatOption } from '../command';
import { print, printJson } from '../terminal-text';
import { chosenRunner } from './choice';
import { describeFound } from './offer';

export interface RunnerListing {
  /** The runner of `skillgauge.json`, where it names one. */
  configured?: RunnerChoice & { judge?: RunnerChoice };
  found: FoundRunner[];
  /** How to get a model. */
  advice: string;
}

async function list(folder: string, { format }: { format: string }): Promise<void> {
  const choice = chosenRunner({}, folder)?.choice;
  const configured = choice && { ...choice, judge: loadSettings(folder).runner.judge };
  const found = await discoverRunners();
  if (format === 'json') return printJson({ configured, found, advice: howToGetAModel() } satisfies RunnerListing);
  if (configured) print(`${t('Set in skillgauge.json:', 'skillgauge.json 中的设置：')} ${JSON.stringify(configured)}`);
  print(await describeFound(found));
}

export function define(command: Command): void {
  command
    .argument('[folder]', 'a folder of the project whose settings apply', '.')
    .addOption(formatOption('text', 'json'))
    .action(list);
}
