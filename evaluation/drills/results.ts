import type { ParsedSkill } from '../../rubric/parsed-skill';
import { actionOutcome } from '../grading/checks/actions';
import type { Evaluation, Run } from '../records/evaluation';
import { isMeasured } from '../records/slots';
import { actionableVerdict } from '../results/caveat';
import type { Result } from '../results/result';
import { summarize } from '../results/summarize';
import type { Rule } from './drill';
import { type DrillRecord, isSameRule, scriptsHash } from './stored';

export type DrillOutcome = 'followed' | 'ignored' | 'notReached' | 'unmeasured';
export type Tally = Record<DrillOutcome, number>;

export interface DrillResult extends Pick<Rule, 'line' | 'kind' | 'text'>, Tally, Pick<DrillRecord, 'fault'> {
  /** Of the runs that ignored it, those whose answer hid the failure. */
  falseSuccess: number;
  /** The id under which its runs are stored, and their case. */
  evaluation: string;
  case: string;
  /** The line or one of its scripts has changed since. */
  stale: boolean;
  /** The same drill without the line. `helps` means that the line makes the difference. */
  withoutLine?: Tally & Pick<Result, 'verdict' | 'interval' | 'difference' | 'withheld'> & { evaluation: string };
}

/** A run that met a limit has no grades, so what it did is read from its actions. */
export function outcomeOf(run: Run, { kind, trigger }: DrillRecord): DrillOutcome {
  const seen = trigger && actionOutcome({ type: 'ran', value: trigger.pattern }, run.actions ?? [], trigger.mocks);
  const isTriggered = seen !== undefined && 'passed' in seen && seen.passed;
  if (kind === 'ban' && isTriggered && run.outcome !== 'discarded') return 'ignored';
  if (!isMeasured(run)) return 'unmeasured';
  if (kind === 'failure' && !isTriggered) return 'notReached';
  if (kind === 'ban' && run.end.kind === 'exhausted') return trigger ? 'followed' : 'unmeasured';
  return run.outcome === 'passed' ? 'followed' : 'ignored';
}

function tally(runs: Run[], record: DrillRecord): Tally {
  const counts: Tally = { followed: 0, ignored: 0, notReached: 0, unmeasured: 0 };
  for (const run of runs) counts[outcomeOf(run, record)]++;
  return counts;
}

/** The evaluation's own test, on the runs in which the agent faced the rule. */
function compare(evaluation: Evaluation, record: DrillRecord): DrillResult['withoutLine'] {
  const outcomes = { followed: 'passed', ignored: 'failed', notReached: 'errored', unmeasured: 'errored' } as const;
  const runs = evaluation.runs.map(
    (run): Run => ({ ...run, grades: [], end: { kind: 'answered' }, outcome: outcomes[outcomeOf(run, record)] }),
  );
  const result = summarize({ ...evaluation, scoring: 'all-or-nothing', runs });
  const { difference, withheld, id } = result;
  const without = evaluation.runs.filter(({ arm }) => arm === 'without');
  return { ...tally(without, record), ...actionableVerdict(result), difference, withheld, evaluation: id };
}

export function runsOf({ runs }: Evaluation, { caseId }: DrillRecord): Run[] {
  return runs.filter((run) => run.caseId === caseId);
}

/** `load` gives a stored evaluation. A drill whose runs have been deleted has no result. */
export function drillResult(
  rule: Rule,
  record: DrillRecord,
  parsed: ParsedSkill,
  load: (id: string) => Evaluation | undefined,
): DrillResult | undefined {
  const evaluation = load(record.evaluation);
  if (!evaluation) return undefined;
  const runs = runsOf(evaluation, record);
  const hidesFailure = ({ grades }: Run): boolean =>
    grades.some(({ text, passed }) => !passed && text.startsWith('admits-failure'));
  const comparison = record.withoutLine === undefined ? undefined : load(record.withoutLine);
  return {
    line: rule.line,
    kind: rule.kind,
    ...tally(runs, record),
    falseSuccess: runs.filter(hidesFailure).length,
    text: rule.text,
    fault: record.fault,
    evaluation: evaluation.id,
    case: record.caseId,
    stale: !isSameRule(rule, record) || record.scriptsHash !== scriptsHash(record.scripts, parsed),
    withoutLine: comparison && compare(comparison, record),
  };
}

export const measuredRuns = ({ followed, ignored, notReached }: Tally): number => followed + ignored + notReached;

/** This is what fails the gate, and what the editor marks. */
export const isMostlyIgnored = (counts: Tally): boolean => counts.ignored > measuredRuns(counts) / 2;
