import { readdirSync, readFileSync } from 'node:fs';
import { dirname, resolve } from 'node:path';
import { type Command, InvalidArgumentError, Option } from 'commander';
import { openRunContext, type RunOptions, reopenRunContext } from '../../app/evaluation/run-context';
import { requireSkillSize } from '../../evaluation/planning/skill';
import { noEditor } from '../../improvement/advice/question';
import { improve, planImprovement, type Request } from '../../improvement/improve';
import { isWorse, keptAttempts, type Loop } from '../../improvement/record';
import { locateInRepository, requireRepository } from '../../improvement/repository';
import { weakestFirst } from '../../improvement/weakest-first';
import { type Card, cardOf } from '../../reports/improvement/card';
import { cardPage } from '../../reports/improvement/html';
import { cardText } from '../../reports/improvement/text';
import type { Conversation } from '../../workspace/conversation';
import { exactText } from '../../workspace/files/text-file';
import { t } from '../../workspace/locale';
import { improvementSettings, MAX_ROUNDS } from '../../workspace/settings/improvement';
import { isSkillFile, kindOf, skillFileAt } from '../../workspace/skills';
import { UserError } from '../../workspace/user-error';
import { isAttended } from '../attended';
import { formatOption } from '../command';
import { openConversation } from '../conversation';
import { addRunOptions } from '../evaluation/options';
import { FAILS_GATE, NO_VERDICT, printPlan } from '../evaluation/present';
import { print, printJson } from '../terminal-text';
import { loopsUnder } from './attempts';
import { improveEach, type Skipped } from './library';

interface Options extends RunOptions {
  format: 'text' | 'json' | 'html';
  candidate?: string;
  description?: boolean;
  rounds?: number;
  plan?: boolean;
  resume?: boolean;
  id?: string;
  fresh?: boolean;
  init?: boolean;
}

/** What `--format json` prints for a folder of skills. */
export interface LibraryCard {
  skills: Card[];
  skipped: Skipped[];
}

function roundsOf(text: string): number {
  const parsed = improvementSettings.shape.rounds.safeParse(Number(text));
  if (parsed.success) return parsed.data;
  throw new InvalidArgumentError(`Expected a whole number from 1 to ${MAX_ROUNDS}.`);
}

function readCandidate(path: string): string {
  const file = kindOf(path) === 'folder' ? skillFileAt(path) : path;
  if (!kindOf(file)) throw new UserError(t(`${path} does not exist.`, `${path} 不存在。`));
  requireSkillSize(file);
  return exactText(path, readFileSync(file));
}

function wishOf({ description, candidate, rounds, runs, yes, fresh }: Options): Omit<Request, 'location'> {
  const subject = description ? 'description' : 'skill';
  return {
    subject,
    candidate: candidate === undefined ? undefined : readCandidate(candidate),
    rounds,
    runs,
    attended: !yes,
    fresh,
  };
}

/** `--yes` makes no repository, so with nobody to ask, the refusal must name `--init` and not `--yes`. */
function consentOf({ init, yes, plan }: Options): Pick<Options, 'init' | 'yes' | 'plan'> {
  return { init, plan, yes: yes || !isAttended };
}

function exitCodeOf(loop: Loop): number {
  const { finishedAt, attempts, regression, candidate } = loop;
  const last = attempts.at(-1);
  if (!finishedAt || last?.ruling === 'unmeasured') return NO_VERDICT;
  if (isWorse(regression?.evidence)) return FAILS_GATE;
  return candidate !== undefined && keptAttempts(loop).length === 0 && last?.ruling !== 'verified' ? FAILS_GATE : 0;
}

function present(loop: Loop, { format }: Options): void {
  if (format === 'json') printJson(cardOf(loop));
  else print(format === 'html' ? cardPage([loop]) : cardText(loop));
  process.exitCode = exitCodeOf(loop);
}

async function resume(path: string, options: Options, conversation: Conversation): Promise<void> {
  const all = loopsUnder(path).filter(({ loop }) => !options.id || loop.id === options.id);
  const found = all.findLast(({ loop }) => !loop.finishedAt) ?? all.at(-1);
  if (!found) {
    throw new UserError(
      t('There is no loop to resume. Start one without --resume.', '没有可继续的改进。请去掉 --resume 重新开始。'),
    );
  }
  const { loop, skillFile } = found;
  if (loop.finishedAt) {
    conversation.notice(t('Nothing is left to run. This is the last result.', '没有未完成的运行，以下是上次的结果。'));
    return present(loop, options);
  }
  const { subject, candidate, runs } = loop;
  const context = await reopenRunContext({ runs, ...options }, loop, dirname(skillFile), conversation);
  const request = {
    location: await locateInRepository(skillFile),
    subject,
    candidate,
    resume: loop,
    attended: !options.yes,
  };
  present(await improve(request, context), options);
}

async function improveLibrary(folder: string, options: Options, conversation: Conversation): Promise<void> {
  const skills = weakestFirst(folder);
  if (skills.length === 0 || options.candidate !== undefined) skillFileAt(folder);
  if (options.plan) {
    throw new UserError(
      t(
        '--plan takes one skill. Each skill of a library gets its own estimate in turn.',
        '--plan 只接受一个技能。技能库中的每个技能会依次给出估算。',
      ),
    );
  }
  await requireRepository(folder, consentOf(options), conversation);
  const context = await openRunContext(options, folder, conversation);
  if (!context.judge) throw noEditor();
  const { loops, skipped } = await improveEach(skills, wishOf(options), context);
  const reasons = skipped.map(({ name, reason }) => t(`Skipped ${name}: ${reason}`, `已跳过 ${name}：${reason}`));
  if (options.format === 'json') printJson({ skills: loops.map(cardOf), skipped } satisfies LibraryCard);
  else
    print(
      options.format === 'html' ? cardPage(loops) : [...loops.map(cardText), reasons.join('\n')].join('\n\n\n').trim(),
    );
  process.exitCode = loops.length > 0 ? Math.max(...loops.map(exitCodeOf)) : NO_VERDICT;
}

async function run(given: string, options: Options, command: Command): Promise<void> {
  const path = resolve(given);
  const conversation = openConversation();
  if (options.id && !options.resume) throw new UserError(t('--id goes with --resume.', '--id 需与 --resume 同用。'));
  if (options.resume) return resume(path, options, conversation);
  if (kindOf(path) === 'folder' && !readdirSync(path).some(isSkillFile))
    return improveLibrary(path, options, conversation);
  const skillFile = skillFileAt(given);
  const wish = wishOf(options);
  await requireRepository(dirname(skillFile), consentOf(options), conversation);
  const request = { ...wish, location: await locateInRepository(skillFile) };
  const context = await openRunContext(options, dirname(request.location.skillFile), conversation);
  if (options.plan) printPlan(await planImprovement(request, context), command);
  else present(await improve(request, context), options);
}

export function define(command: Command): void {
  command
    .argument('[skill]', 'a skill, or a folder of them: the weakest comes first', '.')
    .option('--candidate <file>', "put your own new SKILL.md through the gate, in place of a model's")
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
