import { dirname } from 'node:path';
import { type Command, InvalidArgumentError } from 'commander';
import { openAdviser } from '../../app/runners/open';
import { AwaitsAuthor, offerCases, offerTriggers } from '../../evaluation/cases/drafting/offer';
import type { RunnerOptions } from '../../evaluation/runners/choice';
import { preferences } from '../../library/profile/profile';
import { t } from '../../workspace/locale';
import { skillFileAt } from '../../workspace/skills';
import { formatOption } from '../command';
import { openConversation } from '../conversation';
import { addRunnerOptions } from '../runners/options';
import { print, printJson } from '../terminal-text';

const MOST_DRAFTS = 40;

/** How many the skill now has that can be run; or the file that the author must fill in or read first. */
export type Drafted = { state: 'ready'; count: number } | { state: 'awaits-author'; file: string; message: string };

interface Options extends RunnerOptions {
  triggers?: boolean;
  scaffold?: boolean;
  count?: number;
  format: string;
}

function draftCount(text: string): number {
  if (/^[1-9]\d*$/.test(text) && Number(text) <= MOST_DRAFTS) return Number(text);
  throw new InvalidArgumentError(`Expected a whole number from 1 to ${MOST_DRAFTS}.`);
}

async function draftFor(skillFile: string, options: Options): Promise<Drafted> {
  const folder = dirname(skillFile);
  const conversation = openConversation();
  const adviser = options.scaffold ? undefined : await openAdviser(options, folder, conversation);
  const offer = {
    skillFile,
    adviser,
    scaffold: options.scaffold,
    conversation,
    yes: options.yes,
    count: options.count,
    preferences: preferences(folder),
  };
  try {
    return { state: 'ready', count: (await (options.triggers ? offerTriggers : offerCases)(offer)).length };
  } catch (error) {
    if (error instanceof AwaitsAuthor) return { state: 'awaits-author', file: error.file, message: error.message };
    throw error;
  }
}

export function define(command: Command): void {
  addRunnerOptions(command)
    .argument('<skill>', "a SKILL.md or a skill's folder")
    .option('--triggers', 'draft trigger tests in place of cases')
    .option('--count <number>', 'how many to ask for (default: 3 cases, or 16 trigger tests)', draftCount)
    .option('--scaffold', 'ask no model, and write entries with gaps to fill in')
    .option('-y, --yes', 'ask the model with no question, and save its drafts to be read')
    .addOption(formatOption('text', 'json'))
    .action(async (path: string, options: Options) => {
      const drafted = await draftFor(skillFileAt(path), options);
      if (options.format === 'json') printJson(drafted);
      else if (drafted.state === 'awaits-author') print(drafted.message);
      else print(t(`Ready to run: ${drafted.count}.`, `可运行：${drafted.count} 个。`));
    });
}
