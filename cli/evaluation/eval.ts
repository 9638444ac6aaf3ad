import { type Command, Option } from 'commander';
import { enter, type Outcome, runAndRecord } from '../../app/evaluation/run-and-record';
import { openRunContext, type RunOptions, reopenRunContext } from '../../app/evaluation/run-context';
import {
  effectEvaluations,
  resolveSkill,
  type SkillLocation,
  storedSetup,
  withoutMergedShards,
} from '../../app/evaluation/stored';
import { openAdviser } from '../../app/runners/open';
import type { Design, RunContext } from '../../evaluation/planning/design';
import { confirmPlan } from '../../evaluation/planning/plan';
import { type Prepared, prepare, prepareAgain, requireExtendable } from '../../evaluation/planning/prepare';
import { isSame } from '../../evaluation/planning/reuse';
import { skillName } from '../../evaluation/planning/subject';
import { shortfallOf } from '../../evaluation/results/shortfall';
import { summarize } from '../../evaluation/results/summarize';
import { wasInterpreted } from '../../evaluation/runners/shell/wording';
import type { Evaluation, EvaluationSetup } from '../../evaluation/store/record';
import { loadEvaluation } from '../../evaluation/store/store';
import { loadCases } from '../../workspace/cases/load';
import type { Conversation } from '../../workspace/conversation';
import { t } from '../../workspace/locale';
import { UserError } from '../../workspace/user-error';
import { openConversation } from '../conversation';
import { shardOf } from './arguments';
import { addCaseOption, chosenCases, draftedCases, requireCases } from './chosen-cases';
import { dryPlan, printPlan } from './dry-plan';
import { addRunOptions } from './options';
import { addReportOptions, gate, present, type ReportFlags } from './present';
import { writeShardFile } from './shard-file';

interface Options extends RunOptions, ReportFlags {
  case?: string[];
  plan?: boolean;
  resume?: boolean;
  more?: boolean;
  id?: string;
  fresh?: boolean;
  shard?: EvaluationSetup['shard'];
}

interface Ready {
  prepared: Prepared;
  context: RunContext;
}

async function begin(place: SkillLocation, options: Options, conversation: Conversation): Promise<Ready> {
  const { skillFile, folder } = place;
  const { fresh, shard, yes } = options;
  let cases = chosenCases(place, options.case);
  // With no runner at all the author still gets a scaffold, which is the first thing that they lack.
  if (cases.length === 0) {
    cases = await draftedCases(place, { judge: await openAdviser(options, folder, conversation), conversation }, yes);
  }
  const context = await openRunContext(options, folder, conversation);
  const runsPerCase = context.settings.runs;
  return {
    context,
    prepared: prepare({ skillFile, contrast: { kind: 'effect' }, cases, runsPerCase, fresh, shard }, context),
  };
}

const isOpen = (evaluation: Evaluation): boolean =>
  evaluation.state !== 'finished' || shortfallOf(evaluation) !== undefined;

/** The evaluation that `--resume` or `--more` means. */
function findResumable(place: SkillLocation, { id, resume, shard }: Options): Evaluation {
  const fits = (setup: EvaluationSetup): boolean =>
    resume ? !shard || isSame(setup.shard, shard) : !setup.shard && (setup.state === 'finished' || setup.look > 1);
  const setups = (shard ? effectEvaluations : withoutMergedShards)(place).filter(fits);
  const [newest] = id ? [storedSetup(place, id)] : setups;
  if (newest?.kind !== 'effect') {
    throw new UserError(
      t(
        `There is no stored evaluation of this skill to ${resume ? 'resume' : 'extend'}. Start one without --${resume ? 'resume' : 'more'}.`,
        `该技能没有可${resume ? '继续' : '追加'}的评估。请去掉 --${resume ? 'resume' : 'more'} 开始新的评估。`,
      ),
    );
  }
  const evaluation = loadEvaluation(place.root, newest.id);
  const interrupted = resume && !id && !isOpen(evaluation) && setups.find(({ state }) => state !== 'finished');
  // One that was cut short before the skill was edited has been overtaken.
  return interrupted && interrupted.skill.hash === newest.skill.hash
    ? loadEvaluation(place.root, interrupted.id)
    : evaluation;
}

/** All of an evaluation's runs are made and read alike. These are its own values of the flags that ask otherwise. */
function overriddenFlags(stored: EvaluationSetup, options: Options): string[] {
  const flags = {
    '--runs': [options.more || stored.look > 1 ? undefined : options.runs, stored.runsPerCase],
    '--timeout': [options.timeout, stored.timeoutMs / 1000],
    '--max-turns': [options.maxTurns, stored.maxTurns],
    '--panel': [options.panel, stored.panelSize],
    '--margin': [options.margin, stored.margin],
  };
  return Object.entries(flags).flatMap(([flag, [asked, kept]]) => (asked && asked !== kept ? `${flag} ${kept}` : []));
}

async function goOn(
  place: SkillLocation,
  stored: Evaluation,
  options: Options,
  conversation: Conversation,
): Promise<Ready> {
  if (stored.runner.name === 'harbor') {
    throw new UserError(
      t(
        'Harbor made the runs of this evaluation. Run another job there, and give it to skillgauge merge.',
        '此评估的运行由 Harbor 完成。请在那里再运行一个作业，然后交给 skillgauge merge。',
      ),
    );
  }
  if (options.more) requireExtendable(stored);
  for (const flag of overriddenFlags(stored, options)) {
    conversation.notice(
      t(
        `It began with ${flag}, and keeps that. To change it, start a new evaluation.`,
        `该评估开始时是 ${flag}，将沿用此值。如需更改，请开始新的评估。`,
      ),
    );
  }
  const cases = loadCases(place.folder).filter((each) => stored.cases.some(({ id }) => id === each.id));
  const design: Design = {
    skillFile: place.skillFile,
    contrast: { kind: 'effect' },
    cases,
    runsPerCase: stored.runsPerCase,
  };
  // An evaluation goes on in the shell that it began in.
  const sandbox = wasInterpreted(stored.runner) && { sandbox: 'interpreted' as const };
  const context = await reopenRunContext({ ...sandbox, ...options }, stored, place.folder, conversation);
  const moreRuns = options.more ? (options.runs ?? summarize(stored).more?.runsPerCase ?? stored.runsPerCase) : 0;
  return { context, prepared: prepareAgain({ ...design, fresh: options.fresh }, stored, context, moreRuns) };
}

async function run(path: string, options: Options, command: Command): Promise<void> {
  const place = resolveSkill(path);
  skillName(place.skillFile);
  const stored = options.resume || options.more ? findResumable(place, options) : undefined;
  if (options.id && !stored)
    throw new UserError(t('--id goes with --resume or --more.', '--id 需与 --resume 或 --more 同用。'));
  const conversation = openConversation();
  if (options.plan && !stored) {
    const cases = requireCases(chosenCases(place, options.case), place);
    return printPlan(await dryPlan(place, cases, options, conversation), command);
  }
  let outcome: Outcome;
  if (stored && options.resume && !options.plan && !isOpen(stored)) {
    conversation.notice(t('Nothing is left to run. This is the last result.', '没有未完成的运行，以下是上次的结果。'));
    outcome = await enter(place.root, stored);
  } else {
    const { prepared, context } = await (stored
      ? goOn(place, stored, options, conversation)
      : begin(place, options, conversation));
    const { plan } = prepared;
    if (options.plan) return printPlan({ ...plan, missing: await context.findMissing?.(plan.hosts ?? []) }, command);
    await confirmPlan(plan, context, options.yes);
    outcome = await runAndRecord(prepared, context);
  }
  present(outcome, options, place);
  if (outcome.evaluation.shard) conversation.progress({ message: writeShardFile(outcome, place, options.output) });
  gate(outcome.result, options, place);
}

export function define(command: Command): void {
  addCaseOption(command.argument('[skill]', "a SKILL.md or a skill's folder", '.'))
    .option('--plan', 'run nothing, and print what would be run')
    .option('--resume', 'finish the last interrupted evaluation')
    .addOption(
      new Option('--more', 'extend the last inconclusive evaluation, by --runs or by its own estimate').conflicts([
        'resume',
        'shard',
        'case',
      ]),
    )
    .option('--id <id>', 'the evaluation to resume or extend')
    .option('--fresh', 'reuse no stored baseline runs')
    .option('--shard <i/n>', 'make only this share of the runs, for skillgauge merge', shardOf);
  addRunOptions(addReportOptions(command)).action(run);
}
