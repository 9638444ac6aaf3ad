import { type Command, InvalidArgumentError } from 'commander';
import type { DraftRequest } from '../../app/cases/draft';
import { draft } from '../../app/cases/draft';
import { t } from '../../workspace/locale';
import { formatOption } from '../command';
import { openConversation } from '../conversation';
import { addRunnerOptions } from '../runners/options';
import { print, printJson } from '../terminal-text';

const MOST_DRAFTS = 40;

function draftCount(text: string): number {
  if (/^[1-9]\d*$/.test(text) && Number(text) <= MOST_DRAFTS) return Number(text);
  throw new InvalidArgumentError(`Expected a whole number from 1 to ${MOST_DRAFTS}.`);
}

export function define(command: Command): void {
  addRunnerOptions(command)
    .argument('<skill>', "a SKILL.md or a skill's folder")
    .option('--triggers', 'draft trigger tests in place of cases')
    .option('--count <number>', 'how many to ask for (default: 3 cases, or 16 trigger tests)', draftCount)
    .option('--scaffold', 'ask no model, and write entries with gaps to fill in')
    .option('-y, --yes', 'ask the model with no question, and save its drafts to be read')
    .addOption(formatOption('text', 'json'))
    .action(async (skill: string, flags: DraftRequest & { format: string }) => {
      const drafted = await draft({ ...flags, skill }, openConversation());
      if (flags.format === 'json') printJson(drafted);
      else if (drafted.state === 'awaits-author') print(drafted.message);
      else print(t(`Ready to run: ${drafted.count}.`, `可运行：${drafted.count} 个。`));
    });
}
