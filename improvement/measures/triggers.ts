import { ARMS, type Arm } from '../../evaluation/records/evaluation';
import type { Tally } from '../../evaluation/results/result';
import { compareArms } from '../../evaluation/statistics/compare';
import { type TriggerResult, testTriggers } from '../../evaluation/studies/triggers';
import type { TriggerQuery } from '../../workspace/cases/case';
import { hashOf } from '../../workspace/fingerprint';
import { t } from '../../workspace/locale';
import { sum } from '../../workspace/sum';
import { currentText, type Evidence } from '../record';
import { BudgetSpent, type Metric, type Practice, type Scope, type Session } from '../session';
import { promptKey, type Split } from '../split';
import { errorAdvice } from '../wording';

/** A trigger query in the shape that `splitCases` takes. */
export interface Query extends TriggerQuery {
  prompt: string;
}

/** This many runs show which way a query usually goes. */
const PRACTICE_RUNS = 3;
const FREE = { runs: 0, judgeCalls: 0 };

async function tested(session: Session, text: string, queries: Query[], runsPerQuery: number): Promise<TriggerResult> {
  const { workFile, location, context } = session;
  const result = await testTriggers({ skillFile: workFile, root: location.root, text, queries, runsPerQuery }, context);
  if (result.withheld === 'unfinished') throw new BudgetSpent();
  return result;
}

/** A run passes when the agent chose rightly, so a description that wins every request gains nothing. */
function talliesOf({ queries }: TriggerResult): Tally[] {
  return queries.map(({ shouldTrigger, triggered, runs, errored }) => {
    const passed = shouldTrigger ? triggered : runs - triggered;
    return { passed, failed: runs - passed, errored };
  });
}

function evidenceOf(results: Record<Arm, TriggerResult>, test: { level: number; margin: number }): Evidence {
  const [tried, old] = [talliesOf(results.with), talliesOf(results.without)];
  const none = { passed: 0, failed: 0, errored: 0 };
  const cases = results.with.queries.map(({ query }, index) => ({
    id: query,
    with: tried[index] ?? none,
    without: old[index] ?? none,
  }));
  const total = (arm: Arm): Tally => ({
    passed: sum(cases.map((each) => each[arm].passed)),
    failed: sum(cases.map((each) => each[arm].failed)),
    errored: sum(cases.map((each) => each[arm].errored)),
  });
  const { p, ...comparison } = compareArms(cases, test);
  const errors = [...new Set(ARMS.flatMap((arm) => results[arm].errors))];
  const evidence = { ...comparison, p: p.helps, with: total('with'), without: total('without'), cases };
  if (ARMS.every((arm) => !results[arm].withheld)) return { ...evidence, source: 'check', warnings: errors };
  const withheld = [
    t('No verdict: too many runs measured nothing.', '没有结论：太多运行没有测得结果。'),
    errorAdvice(),
    ...errors,
  ];
  return { ...evidence, verdict: 'inconclusive', withheld: withheld.join(' '), source: 'check', warnings: [] };
}

function practiceOf({ query, shouldTrigger, triggered, runs, passed }: TriggerResult['queries'][number]): Practice[] {
  if (passed === undefined) return [];
  const faults = passed ? [] : [shouldTrigger ? 'It should have chosen the skill.' : 'It should have left the skill.'];
  return [{ task: query, output: `The agent chose the skill in ${triggered} of ${runs} runs.`, passed, faults }];
}

export function triggerMetric(all: Query[], { learning, heldOut }: Split<Query>): Metric {
  const queriesIn = (scope: Scope): Query[] => (scope === 'all' ? all : heldOut);
  const ids = (queries: Query[]): string[] => queries.map(({ query }) => query);
  const practised = new Map<string, Practice[]>();
  return {
    split: {
      setup: hashOf([all, ids(heldOut)]),
      learning: ids(learning),
      heldOut: ids(heldOut),
      seen: learning.map(promptKey),
    },
    guarded: all.map(({ prompt }, index) => ({ id: String(index + 1), prompt, answers: [], passages: [] })),
    size: (scope) => queriesIn(scope).length,
    measure: async () => ({}),
    async practise(session) {
      const text = currentText(session.loop);
      const practice =
        practised.get(text) ?? (await tested(session, text, learning, PRACTICE_RUNS)).queries.flatMap(practiceOf);
      practised.set(text, practice);
      return practice;
    },
    async compare(session, trial, { current, candidate }, scope) {
      const armOf = async (arm: Arm, text: string): Promise<TriggerResult> => {
        const stored = trial.triggers?.[arm];
        if (stored && !stored.withheld) return stored;
        const result = await tested(session, text, queriesIn(scope), trial.runsPerCase);
        trial.triggers = { ...trial.triggers, [arm]: result };
        session.save();
        return result;
      };
      const results = { with: await armOf('with', candidate), without: await armOf('without', current) };
      return evidenceOf(results, { level: trial.level, margin: session.context.settings.margin });
    },
    costs: {
      measure: () => FREE,
      practise: () => ({ ...FREE, runs: learning.length * PRACTICE_RUNS }),
      compare: (_context, runsPerCase, scope) => ({
        ...FREE,
        runs: ARMS.length * runsPerCase * queriesIn(scope).length,
      }),
      panel: () => FREE,
    },
  };
}
