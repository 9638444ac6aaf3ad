import { existsSync } from 'node:fs';
import { dirname, join, posix } from 'node:path';
import type { EvaluationSetup, SkillRecord } from '../evaluation/records/evaluation';
import type { Result } from '../evaluation/results/result';
import { headline } from '../evaluation/results/wording';
import { plural } from '../rubric/plural';
import { hashOf } from '../workspace/fingerprint';
import { t } from '../workspace/locale';
import { CAVEATS } from '../workspace/settings/evaluation';
import { usedSkillHashes } from './composition/graph';
import { contentOf } from './duplicates';
import { currentCasesHash } from './evidence/trials';
import { predict, settle } from './ledger/entries';
import type { Binding, Measurement, Settlement } from './ledger/events';
import { appendEvent } from './ledger/file';
import { lessonsReliedOn } from './lessons/reliance';
import { readSummary } from './skill-summary';

const OUTCOMES: Record<Result['verdict'], Settlement['outcome']> = {
  helps: 'verified',
  hurts: 'refuted',
  'no-effect': 'refuted',
  inconclusive: 'unverified',
};

/** How a command's identity ends, where its line names scripts. */
const SCRIPTS_DIGEST = / #[0-9a-f]{8}$/;

function subjectOf(
  root: string,
  { name, path, hash }: SkillRecord,
): Pick<Binding, 'skill' | 'content' | 'notCheckedOut'> {
  return {
    skill: { name, path: posix.dirname(path).normalize() },
    content: hash,
    notCheckedOut: contentOf(join(root, path)) !== hash || undefined,
  };
}

function runnerOf({ name, model, detail }: EvaluationSetup['runner']): Binding['runner'] {
  const short = (text: string | undefined): string | undefined => text && hashOf(text).slice(0, 8);
  return {
    name,
    model,
    setup: short(detail),
    command: name === 'command' ? short(detail?.replace(SCRIPTS_DIGEST, '')) : undefined,
    inPrompt: (name !== 'command' && detail?.includes('skill-delivery=prompt')) || undefined,
  };
}

function bindingOf(root: string, { id, skill, runner, ...setup }: EvaluationSetup): Binding {
  const file = join(root, skill.path);
  const isHere = existsSync(file);
  return {
    evaluation: id,
    ...subjectOf(root, skill),
    cases: setup.casesHash,
    allCases: isHere && setup.casesHash === currentCasesHash(dirname(file)),
    runner: runnerOf(runner),
    uses: isHere ? usedSkillHashes(file) : {},
  };
}

/** Finds or creates an evaluation's ledger entry. */
function entryOf(root: string, setup: EvaluationSetup): string {
  // Derive the id from the evaluation, so that two clones which merge the same shards write one entry.
  const id = hashOf([setup.id, setup.skill.hash]).slice(0, 12);
  const binding = bindingOf(root, setup);
  const { name } = binding.skill;
  const [cases, runs] = [setup.cases.length, setup.runsPerCase];
  return predict(root, {
    id,
    kind: 'evaluation',
    goal: t(`Show that ${name} makes the agent better`, `证明 ${name} 能让智能体做得更好`),
    action: t(
      `Run ${plural(cases, 'case')} ${plural(runs, 'time')} with and without it`,
      `在有、无该技能时各将 ${cases} 个用例运行 ${runs} 次`,
    ),
    success: t('The verdict is "helps"', '结论为“有帮助”'),
    skills: [binding.skill],
    lessons: lessonsReliedOn(root, readSummary(join(root, setup.skill.path)).text),
    binding,
  });
}

function measurementOf(result: Result): Measurement {
  const { verdict, difference, interval, cases, caveat } = result;
  const isCompared = (each: Result['cases'][number]): boolean =>
    [each.with, each.without].every(({ passed, failed }) => passed + failed > 0);
  const casesLeftOut = cases.filter((each) => !isCompared(each)).length;
  return {
    verdict,
    difference,
    interval,
    with: result.with,
    without: result.without,
    casesLeftOut,
    caveat: CAVEATS.find((code) => code === caveat?.code),
    score: caveat && result.effectScore ? { ...result.effectScore, points: 0 } : result.effectScore,
  };
}

/** The weakest source of the grades behind a result. */
export function sourceOf({ cases }: Result): Settlement['source'] {
  return cases.some(({ grading }) => grading === 'judge' || grading === 'panel') ? 'judge' : 'check';
}

/**
 * Predicts, runs and settles an evaluation of a skill against none. It may be called again for the same one, which was
 * resumed, extended or overruled: the last result stands. An unfinished one stays unsettled, for the audit.
 */
export async function recordEvaluation(
  root: string,
  setup: EvaluationSetup,
  run: () => Promise<Result>,
): Promise<Result> {
  if (setup.kind !== 'effect' || setup.shard || setup.regraded) return run();
  const entry = entryOf(root, setup);
  const result = await run();
  if (result.withheld === 'unfinished') return result;
  const outcome = result.caveat ? 'unverified' : OUTCOMES[result.verdict];
  settle(root, {
    entry,
    outcome,
    source: sourceOf(result),
    ...(result.withheld ? { note: headline(result) } : { measurement: measurementOf(result) }),
  });
  return result;
}

/** Keeps a panel's mark for the architecture of one text of a skill. */
export function recordArchitecture(root: string, skill: SkillRecord, score: { points: number; outOf: number }): void {
  appendEvent(root, { type: 'architecture', ...subjectOf(root, skill), score });
}
