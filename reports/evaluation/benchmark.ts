import { posix } from 'node:path';
import { ARMS, type Arm, type Run } from '../../evaluation/records/evaluation';
import { isMeasured } from '../../evaluation/records/slots';
import { armNames, endText } from '../../evaluation/records/wording';
import type { Result } from '../../evaluation/results/result';
import { headline, scopeText } from '../../evaluation/results/wording';
import { t } from '../../workspace/locale';
import { differenceText } from './wording';

/** skill-creator's viewer knows these two names only, whatever the arms hold. */
const CONFIGURATIONS: Record<Arm, string> = { with: 'with_skill', without: 'without_skill' };
const MEASURES = { pass_rate: 2, time_seconds: 1, tokens: 0 } as const;

interface Expectation {
  text: string;
  passed: boolean;
  evidence: string;
}

type Scores = Record<keyof typeof MEASURES | 'passed' | 'failed' | 'total' | 'tool_calls' | 'errors', number>;

const rounded = (value: number): number => Number(value.toFixed(4));
const json = (value: unknown): string => `${JSON.stringify(value, null, 2)}\n`;

/** A name that every file system takes, and that cannot lead to another folder. */
function fileName(name: string): string {
  return name
    .replace(/[^\p{L}\p{N}_.-]+/gu, '_')
    .replace(/\.$/, '_')
    .slice(-60);
}

function expectationsOf(run: Run): Expectation[] {
  const graded = run.grades.map(({ text, passed, evidence }) => ({ text, passed, evidence }));
  if (run.end.kind !== 'exhausted') return graded;
  return [
    ...graded,
    {
      text: t('The agent finishes within its limits', '智能体在限额内完成'),
      passed: false,
      evidence: endText(run) ?? '',
    },
  ];
}

function scoresOf(run: Run): Scores {
  const expectations = expectationsOf(run);
  const [passed, total] = [expectations.filter((each) => each.passed).length, expectations.length];
  const calls = run.transcript.filter((entry) => entry.type === 'tool');
  return {
    pass_rate: total > 0 ? rounded(passed / total) : Number(run.outcome === 'passed'),
    passed,
    failed: total - passed,
    total,
    time_seconds: rounded(run.durationMs / 1000),
    tokens: (run.usage.inputTokens ?? 0) + (run.usage.outputTokens ?? 0),
    tool_calls: calls.length,
    errors: calls.filter(({ failed }) => failed).length,
  };
}

function statistics(values: number[]): Record<'mean' | 'stddev' | 'min' | 'max', number> {
  if (values.length === 0) return { mean: 0, stddev: 0, min: 0, max: 0 };
  const mean = values.reduce((sum, value) => sum + value, 0) / values.length;
  const squares = values.reduce((sum, value) => sum + (value - mean) ** 2, 0);
  const stddev = Math.sqrt(squares / Math.max(1, values.length - 1));
  return { mean: rounded(mean), stddev: rounded(stddev), min: Math.min(...values), max: Math.max(...values) };
}

function runSummary(runs: Run[]): Record<string, Record<string, unknown>> {
  const summary = { with_skill: {}, without_skill: {}, delta: {} } as Record<
    'with_skill' | 'without_skill' | 'delta',
    Record<string, unknown>
  >;
  const [withScores = [], withoutScores = []] = ARMS.map((arm) => runs.filter((run) => run.arm === arm).map(scoresOf));
  for (const measure of Object.keys(MEASURES) as (keyof typeof MEASURES)[]) {
    const first = statistics(withScores.map((scores) => scores[measure]));
    const second = statistics(withoutScores.map((scores) => scores[measure]));
    const delta = first.mean - second.mean;
    summary.with_skill[measure] = first;
    summary.without_skill[measure] = second;
    summary.delta[measure] = `${delta < 0 ? '' : '+'}${delta.toFixed(MEASURES[measure])}`;
  }
  return summary;
}

function runFiles(run: Run): [string, string][] {
  const { passed, failed, total, pass_rate, time_seconds, tokens, tool_calls, errors } = scoresOf(run);
  const grading = {
    expectations: expectationsOf(run),
    summary: { passed, failed, total, pass_rate },
    execution_metrics: { total_tool_calls: tool_calls, errors_encountered: errors },
  };
  const timing = {
    total_tokens: tokens,
    duration_ms: Math.round(run.durationMs),
    total_duration_seconds: time_seconds,
  };
  const made = run.files.flatMap(({ path, text }, index): [string, string][] =>
    text === undefined ? [] : [[`outputs/${index + 1}-${fileName(path)}`, text]],
  );
  return [['grading.json', json(grading)], ['timing.json', json(timing)], ['outputs/answer.md', run.answer], ...made];
}

function notesOf(result: Result): string[] {
  const names = armNames(result.kind);
  return [
    `${headline(result)} ${differenceText(result)}`,
    scopeText(result),
    `with_skill: ${names.with}. without_skill: ${names.without}.`,
    t(
      "pass_rate here is the share of a run's expectations that were met; the verdict's score also heeds weight and required. Runs that measured nothing are left out.",
      '这里的 pass_rate 是一次运行中满足的期望所占比例；结论所用的得分还会考虑 weight 和 required。未测得结果的运行不计入。',
    ),
    ...[...result.diagnoses, ...result.warnings].map(({ message }) => message),
  ];
}

/** One iteration's folder as skill-creator lays it out: `benchmark.json`, and a `grading.json` for each run. */
export function benchmarkFiles(result: Result, allRuns: Run[]): Map<string, string> {
  const runs = allRuns.filter(isMeasured);
  const files = new Map<string, string>();
  const rows: object[] = [];
  // The format numbers its cases, and its viewer sorts by that number.
  const isNumbered = result.cases.every(({ id }) => /^(0|[1-9]\d{0,8})$/.test(id));
  const numberOf = (id: string, index: number): number => (isNumbered ? Number(id) : index + 1);
  for (const [index, { id, prompt }] of result.cases.entries()) {
    const own = runs.filter(({ caseId }) => caseId === id);
    const named = { eval_id: numberOf(id, index), eval_name: id };
    const folder = isNumbered ? `eval-${id}` : `eval-${named.eval_id}-${fileName(id)}`;
    const assertions = [...new Set(own.flatMap(({ grades }) => grades.map(({ text }) => text)))];
    const metadata = json({ ...named, prompt, assertions });
    files.set(`${folder}/eval_metadata.json`, metadata);
    for (const run of own) {
      const configuration = CONFIGURATIONS[run.arm];
      // The viewer looks for a run's prompt no more than one folder up.
      files.set(`${folder}/${configuration}/eval_metadata.json`, metadata);
      for (const [name, text] of runFiles(run)) files.set(`${folder}/${configuration}/run-${run.number}/${name}`, text);
      rows.push({
        ...named,
        configuration,
        run_number: run.number,
        result: scoresOf(run),
        expectations: expectationsOf(run),
        notes: [],
      });
    }
  }
  const metadata = {
    skill_name: result.skill.name,
    skill_path: posix.dirname(result.skill.path),
    executor_model: result.runner.model ?? result.runner.name,
    analyzer_model: result.judge?.model ?? result.judge?.name ?? '',
    timestamp: result.startedAt,
    evals_run: result.cases.map(({ id }, index) => numberOf(id, index)),
    runs_per_configuration: result.runsPerCase,
  };
  return files.set(
    'benchmark.json',
    json({ metadata, runs: rows, run_summary: runSummary(runs), notes: notesOf(result) }),
  );
}
