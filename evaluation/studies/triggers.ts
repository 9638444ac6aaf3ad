import { rmSync } from 'node:fs';
import { dirname, join } from 'node:path';
import * as z from 'zod';
import { readFrontmatter } from '../../rubric/frontmatter/frontmatter';
import type { TriggerQuery } from '../../workspace/cases/case';
import { excerpt } from '../../workspace/excerpt';
import { hashOf } from '../../workspace/fingerprint';
import { t } from '../../workspace/locale';
import { projectRoot } from '../../workspace/project';
import { sum } from '../../workspace/sum';
import { UserError } from '../../workspace/user-error';
import type { RunContext } from '../engine/context';
import { skillName, skillText } from '../planning/skill';
import { identitySchema, usageSchema } from '../records/evaluation';
import { endText } from '../records/wording';
import { MAX_UNMEASURED_SHARE } from '../results/withholding';
import type { RunOutput } from '../runners/runner';
import { totalUsage } from '../runners/usage';
import { runConcurrently } from '../running/pool';
import { forbiddenPaths, runPrompt } from '../running/run-case';
import { withStagedSkills } from '../running/staging';
import { withLock } from '../store/lock';
import { ensureStore, readStored, storePath, studyPath, writeStored } from '../store/store';
import { countRivals, probeBody, type Rival, rivalsLoaded, withStagedRivals } from './rivals';

export interface TriggerDesign {
  skillFile: string;
  /** Stands in for SKILL.md. */
  text?: string;
  queries: TriggerQuery[];
  runsPerQuery: number;
  /** The skills that the agent is offered beside it. */
  rivals?: Rival[];
  /** The project that stores the runs, where the skill lies in a worktree of it. */
  root?: string;
}

export const triggerResultSchema = z.object({
  skillName: z.string(),
  description: z.string(),
  runner: identitySchema,
  /** The names of the skills that were offered beside it. */
  rivals: z.array(z.string()).optional(),
  queries: z.array(
    z.object({
      query: z.string(),
      shouldTrigger: z.boolean(),
      /** Of the measured `runs`, those in which the agent read the skill. */
      triggered: z.number(),
      runs: z.number(),
      errored: z.number(),
      /** The rivals that the agent read in place of the skill, and in how many runs. */
      takenBy: z.array(z.object({ name: z.string(), runs: z.number() })).optional(),
      /** It triggered in at least half its runs if it should, and in fewer if not. Absent with no measured run. */
      passed: z.boolean().optional(),
    }),
  ),
  /** Over queries. Absent when withheld, or when there is nothing to divide by. */
  precision: z.number().optional(),
  recall: z.number().optional(),
  withheld: z.enum(['unfinished', 'too-many-errors']).optional(),
  /** What went wrong in the runs that measured nothing, each cause once. */
  errors: z.array(z.string()),
  usage: usageSchema,
});
export type TriggerResult = z.infer<typeof triggerResultSchema>;

const trialSchema = z.object({
  triggered: z.boolean(),
  takenBy: z.array(z.string()).optional(),
  error: z.string().optional(),
  usage: usageSchema,
});
type Trial = z.infer<typeof trialSchema>;

/** All that an agent knows of a skill when it chooses. */
export function frontmatterOf(text: string): string {
  return text.slice(0, readFrontmatter(text).bodyStart).replaceAll('\r\n', '\n');
}

/** Only an agent that finished, and said something, has chosen to do without the skill. */
function whyNoChoice({ end, answer }: RunOutput): string | undefined {
  if (end.kind === 'exhausted') return endText({ end });
  return answer.trim() === '' ? t('The agent gave no answer.', '智能体没有给出任何回答。') : undefined;
}

function trialOf(output: RunOutput, password: string, rivals: Rival[]): Trial {
  const { end, delivery, answer, usage } = output;
  if (delivery === 'in-prompt') {
    throw new UserError(
      t(
        'This runner puts the skill in the prompt, so the model never chooses it. Trigger tests need a model that can call tools.',
        '此运行器会把技能直接放进提示词，模型无从选择。触发测试需要能调用工具的模型。',
      ),
    );
  }
  const error = end.kind === 'error' ? end.message : end.kind === 'contaminated' ? end.evidence : undefined;
  const triggered = delivery === 'triggered' || answer.includes(password);
  const takenBy = triggered ? [] : rivalsLoaded(output, rivals);
  return {
    triggered,
    takenBy,
    error: error ?? (triggered || takenBy.length > 0 ? undefined : whyNoChoice(output)),
    usage,
  };
}

function scored(queries: TriggerResult['queries'], planned: number): Partial<TriggerResult> {
  const [measured, errored] = [sum(queries.map(({ runs }) => runs)), sum(queries.map((each) => each.errored))];
  if (measured + errored < planned) return { withheld: 'unfinished' };
  if (errored / planned > MAX_UNMEASURED_SHARE) return { withheld: 'too-many-errors' };
  const count = (should: boolean, passed: boolean): number =>
    queries.filter((each) => each.shouldTrigger === should && each.passed === passed).length;
  const hits = count(true, true);
  const shareBeside = (others: number): number | undefined => (hits + others > 0 ? hits / (hits + others) : undefined);
  return { precision: shareBeside(count(false, false)), recall: shareBeside(count(true, false)) };
}

/** Where a test saves its runs. `open` are those of its `trials` that are still to be made. */
interface Journal {
  text: string;
  root: string;
  key: string;
  journal: string;
  filesOf(query: string): string[];
  trials: { query: string; file: string }[];
  open: Journal['trials'];
}

function journalOf(design: TriggerDesign, { runner }: RunContext): Journal {
  const { skillFile, queries, runsPerQuery, rivals = [] } = design;
  const { text = skillText(skillFile), root = projectRoot(dirname(skillFile)) } = design;
  const key = hashOf([frontmatterOf(text), runner.identity, ...rivals]);
  const journal = studyPath(root, skillFile, `triggers-${key.slice(0, 12)}`);
  const filesOf = (query: string): string[] =>
    Array.from({ length: runsPerQuery }, (_, run) => join(journal, `${hashOf(query).slice(0, 12)}-${run + 1}.json`));
  const trials = queries.flatMap(({ query }) => filesOf(query).map((file) => ({ query, file })));
  const open = trials.filter(({ file }) => {
    const saved = readStored(file, trialSchema);
    return !saved || saved.error !== undefined;
  });
  return { text, root, key, journal, filesOf, trials, open };
}

export const triggerRunsLeft = (design: TriggerDesign, context: RunContext): number =>
  journalOf(design, context).open.length;

/**
 * Whether the description makes an agent pick the skill when it should, and only then. The body is replaced by an order
 * to say a password: that shows the choice under any runner, and spares the cost of the task itself. Each run is saved
 * as it ends, and a test that was cut short goes on where it stopped.
 */
export async function testTriggers(design: TriggerDesign, context: RunContext): Promise<TriggerResult> {
  const { skillFile, queries, rivals = [] } = design;
  const { runner, settings, budget, conversation } = context;
  const executor = { runner, retries: settings.retries, budget };
  const { text, root, key, journal, filesOf, trials, open } = journalOf(design, context);
  const password = `READY-${key.slice(0, 8)}`;
  const probe = frontmatterOf(text) + probeBody(password);
  const request = {
    skillName: skillName(skillFile, text),
    forbidden: forbiddenPaths(skillFile, storePath(root)),
    timeoutMs: Math.ceil(settings.timeoutSeconds * 1000),
    maxTurns: settings.maxTurns,
  };
  let done = trials.length - open.length;
  ensureStore(root);
  const runAll = (skillFolder: string, usedSkills: string[]): Promise<unknown> =>
    runConcurrently(
      open,
      { concurrency: settings.concurrency, budget, conversation },
      async ({ query, file }, signal) => {
        const output = await runPrompt({ ...request, prompt: query, skillFolder, usedSkills, signal }, executor);
        writeStored(root, file, trialOf(output, password, rivals));
        conversation.progress({ message: excerpt(query, 60), done: ++done, total: trials.length });
      },
    );
  await withLock(journal, () =>
    withStagedSkills({ with: { skillFile, text: probe } }, [], (staged) =>
      withStagedRivals(rivals, (folders) => runAll(staged.with, folders)),
    ),
  );

  const savedFor = (query: string): Trial[] => filesOf(query).flatMap((file) => readStored(file, trialSchema) ?? []);
  const counted = queries.map(({ query, shouldTrigger }) => {
    const saved = savedFor(query);
    const measured = saved.filter(({ error }) => error === undefined);
    const [runs, triggered] = [measured.length, measured.filter((trial) => trial.triggered).length];
    const passed = runs > 0 ? triggered >= runs / 2 === shouldTrigger : undefined;
    const takenBy = rivals.length > 0 ? countRivals(measured.flatMap((trial) => trial.takenBy ?? [])) : undefined;
    return { query, shouldTrigger, triggered, runs, errored: saved.length - runs, takenBy, passed };
  });
  const all = queries.flatMap(({ query }) => savedFor(query));
  const result = {
    skillName: request.skillName,
    description: readFrontmatter(text).text('description') ?? '',
    runner: runner.identity,
    rivals: rivals.length > 0 ? rivals.map(({ name }) => name) : undefined,
    queries: counted,
    ...scored(counted, trials.length),
    errors: [...new Set(all.flatMap(({ error }) => error ?? []))],
    usage: totalUsage(all.map(({ usage }) => usage)),
  };
  if (!result.withheld) rmSync(journal, { recursive: true, force: true });
  return result;
}
