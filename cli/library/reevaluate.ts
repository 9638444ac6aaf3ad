import type { Command } from 'commander';
import { type ReevaluateRequest, reevaluateStale } from '../../app/library/reevaluate';
import { describePlan } from '../../evaluation/planning/confirm';
import { effectText, statusName } from '../../library/wording';
import { t } from '../../workspace/locale';
import { formatOption } from '../command';
import { openConversation } from '../conversation';
import { addRunOptions } from '../evaluation/options';
import { printResult } from '../terminal-text';
import { addScope } from './scope';

async function run(roots: string[], flags: ReevaluateRequest & { format: string }): Promise<void> {
  const { plan, skills } = await reevaluateStale({ ...flags, roots, folder: process.cwd() }, openConversation());
  const lines = skills.map(({ name, status, reason, effect, problem }) => {
    const told = problem ?? [reason, effect && !effect.stale && effectText(effect)].filter(Boolean).join(' ');
    return `${name} (${statusName(status)}): ${told}`;
  });
  if (plan && flags.plan) lines.push(describePlan(plan));
  printResult(flags, { plan, skills }, () => lines.join('\n') || t('No skill is stale.', '没有过期的技能。'));
  if (skills.some(({ problem }) => problem)) process.exitCode = 2;
  else if (skills.some(({ status }) => status === 'harmful')) process.exitCode = 1;
}

export function define(command: Command): void {
  addScope(command)
    .option('--plan', 'run nothing, and print what would be run')
    .addOption(formatOption('text', 'json'));
  addRunOptions(command).action(run);
}
