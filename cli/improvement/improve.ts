import { type Command, InvalidArgumentError, Option } from 'commander';
import { type ImproveRequest, improveSkills, planLoop, resumeLoop } from '../../app/improvement/improve';
import { isWorse, keptAttempts, type Loop } from '../../improvement/record';
import { cardOf } from '../../reports/improvement/card';
import { cardPage } from '../../reports/improvement/html';
import { t } from '../../workspace/locale';
import { improvementSettings, MAX_ROUNDS } from '../../workspace/settings/improvement';
import { UserError } from '../../workspace/user-error';
import { formatOption } from '../command';
import { openConversation } from '../conversation';
import { addRunOptions } from '../evaluation/options';
import { FAILS_GATE, NO_VERDICT, printPlan } from '../evaluation/present';
import { print, printJson } from '../terminal-text';
import { cardWithCommand } from './cards';

type Flags = ImproveRequest & { format: 'text' | 'json' | 'html'; resume?: boolean; id?: string };

function roundsOf(text: string): number {
  const parsed = improvementSettings.shape.rounds.safeParse(Number(text));
  if (parsed.success) return parsed.data;
  throw new InvalidArgumentError(`Expected a whole number from 1 to ${MAX_ROUNDS}.`);
}

function exitCodeOf(loop: Loop): number {
  const { finishedAt, attempts, regression, candidate } = loop;
  const last = attempts.at(-1);
  if (!finishedAt || last?.ruling === 'unmeasured') return NO_VERDICT;
  if (isWorse(regression?.evidence)) return FAILS_GATE;
  return candidate !== undefined && keptAttempts(loop).length === 0 && last?.ruling !== 'verified' ? FAILS_GATE : 0;
}

async function run(path: string, flags: Flags, command: Command): Promise<void> {
  const [request, conversation] = [{ ...flags, path }, openConversation()];
  if (flags.id && !flags.resume) throw new UserError(t('--id goes with --resume.', '--id 需与 --resume 同用。'));
  if (flags.plan) return printPlan(await planLoop(request, conversation), command);
  const { loops, skipped } = await (flags.resume ? resumeLoop : improveSkills)(request, conversation);
  const reasons = (skipped ?? []).map(({ name, reason }) =>
    t(`Skipped ${name}: ${reason}`, `已跳过 ${name}：${reason}`),
  );
  if (flags.format === 'json') printJson(skipped ? { skills: loops.map(cardOf), skipped } : loops.map(cardOf)[0]);
  else if (flags.format === 'html') print(cardPage(loops));
  else print([...loops.map((loop) => cardWithCommand(loop, path)), reasons.join('\n')].join('\n\n\n').trim());
  if (loops.some(({ attempts }) => attempts.at(-1)?.trial?.repeats))
    conversation.notice(t('This text can be tested anew.', '这份文本可以重新测试。'), {
      code: 'use-option',
      options: ['fresh', 'runs'],
    });
  process.exitCode = loops.length > 0 ? Math.max(...loops.map(exitCodeOf)) : NO_VERDICT;
}

export function define(command: Command): void {
  command
    .argument('[skill]', 'a skill, or a folder of them: the weakest comes first', '.')
    .option('--candidate <path>', "put your own new SKILL.md, or whole folder, through the gate, in place of a model's")
    .option('--description', 'improve the description, against trigger queries')
    .option('--rounds <n>', 'the most rounds', roundsOf)
    .option('--plan', 'run nothing, and print the most that would be run')
    .addOption(new Option('--resume', 'finish the last interrupted loop').conflicts(['plan', 'fresh']))
    .option('--id <id>', 'the loop to resume')
    .option('--fresh', 'start a new loop, and take over no stored runs')
    .option('--init', 'outside a git repository, make one')
    .addOption(formatOption('text', 'json', 'html'));
  addRunOptions(command).action(run);
}
