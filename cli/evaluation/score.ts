import type { Command } from 'commander';
import type { RunOptions } from '../../app/evaluation/run-context';
import { askPanel, scorecardOf, scorePage } from '../../app/evaluation/score';
import { scorecardText } from '../../reports/evaluation/scorecard';
import { formatOption } from '../command';
import { openConversation } from '../conversation';
import { addRunnerOptions } from '../runners/options';
import { print, printJson } from '../terminal-text';
import { addLimitOptions, addSkillArgument } from './options';

const MEASURED_BY = { rules: 'skillgauge lint', architecture: 'skillgauge score --judge', effect: 'skillgauge eval' };

export function define(command: Command): void {
  addSkillArgument(command)
    .option('--judge', 'first have a panel judge the architecture')
    .option('-y, --yes', 'agree to the cost beforehand')
    .addOption(formatOption('text', 'json', 'html'));
  addRunnerOptions(addLimitOptions(command, ['panel'])).action(
    async (skill: string, flags: RunOptions & { judge?: boolean; format: string }) => {
      if (flags.judge) await askPanel({ ...flags, skill }, openConversation());
      if (flags.format === 'html') print(await scorePage({ skill }));
      else if (flags.format === 'json') printJson(await scorecardOf({ skill }));
      else print(scorecardText(await scorecardOf({ skill }), MEASURED_BY));
    },
  );
}
