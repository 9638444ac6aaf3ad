import { dirname } from 'node:path';
import { projectPath } from '../../../evaluation/planning/skill';
import type { Evaluation } from '../../../evaluation/records/evaluation';
import { armNames, runnerName } from '../../../evaluation/records/wording';
import { resultFailsGate } from '../../../evaluation/results/caveat';
import type { Result } from '../../../evaluation/results/result';
import { retryText } from '../../../evaluation/results/retry';
import { headline } from '../../../evaluation/results/wording';
import type { RunnerIdentity } from '../../../evaluation/runners/runner';
import { excerpt } from '../../../workspace/excerpt';
import { t } from '../../../workspace/locale';
import type { Gate } from '../../../workspace/settings/evaluation';
import type { ReportOptions } from '../render';
import { effectText, type Table, tallyText, verdictLabel } from '../wording';

/** One skill on one runner. `file` is the absolute path of its SKILL.md. */
export type BatchRow = { name: string; file: string; runner?: RunnerIdentity } & (
  | ({ state: 'evaluated'; evaluation: Evaluation; result: Result; failOn: Gate; folder?: string } & ReportOptions)
  | { state: 'no-cases' | 'unchanged' }
  | { state: 'failed'; problem: string }
);

/** The evaluations of one command. */
export interface Batch {
  /** The git revision that each skill was set against. */
  against?: string;
  rows: BatchRow[];
}

export function rowFailsGate(row: BatchRow): boolean {
  return row.state === 'evaluated' && !row.result.withheld && resultFailsGate(row.result, row.failOn);
}

/** It should have had a verdict, and has none. */
export function lacksVerdict(row: BatchRow): boolean {
  return row.state === 'failed' || (row.state === 'evaluated' && row.result.withheld !== undefined);
}

export function runnerLabel({ name, model, detail }: RunnerIdentity): string {
  return excerpt(runnerName({ name, model, detail: model ? undefined : detail }), 60);
}

/** Two skills of a tree may have one name. */
function skillLabel({ name, file }: BatchRow, { rows }: Batch): string {
  const isShared = rows.some((other) => other.name === name && other.file !== file);
  return isShared ? excerpt(projectPath(file, dirname(file)) || name, 100) : excerpt(name, 60);
}

export function rowTitle(row: BatchRow, batch: Batch): string {
  return [skillLabel(row, batch), row.runner && runnerLabel(row.runner)].filter(Boolean).join(' · ');
}

export function stateLabel(row: BatchRow): string {
  if (row.state === 'evaluated') return verdictLabel(row.result);
  const labels = {
    'no-cases': t('no cases', '没有用例'),
    unchanged: t('unchanged', '未更改'),
    failed: t('no verdict', '没有结论'),
  };
  return labels[row.state];
}

/** Unchanged skills are only counted, or they would bury the few that a pull request touches. */
export const shownRows = ({ rows }: Batch): BatchRow[] => rows.filter(({ state }) => state !== 'unchanged');

export function batchTitle({ against }: Batch): string {
  const ref = excerpt(against ?? '', 40);
  return against ? t(`Skills against ${ref}`, `技能与 ${ref} 的比较`) : t('Evaluations', '评估');
}

export function batchSummary({ rows }: Batch): string {
  if (rows.length === 0)
    return t('No skill has changed, so nothing was run.', '没有技能发生更改，因此没有运行任何内容。');
  const count = (state: BatchRow['state']): number => rows.filter((row) => row.state === state).length;
  const counts: [string, number][] = [
    [t('With a verdict', '有结论'), rows.filter((row) => row.state === 'evaluated' && !lacksVerdict(row)).length],
    [t('Failing the gate', '未通过门禁'), rows.filter(rowFailsGate).length],
    [t('With no verdict', '没有结论'), rows.filter(lacksVerdict).length],
    [t('With no cases', '没有用例'), count('no-cases')],
    [t('Unchanged, and so not run', '未更改而未运行'), count('unchanged')],
  ];
  return counts.flatMap(([label, n]) => (n > 0 ? t(`${label}: ${n}.`, `${label}：${n}。`) : [])).join(t(' ', ''));
}

export function batchTable(batch: Batch): Table {
  const names = armNames(batch.against ? 'change' : 'effect');
  const figures = (row: BatchRow): string[] =>
    row.state === 'evaluated'
      ? [effectText(row.result), tallyText(row.result.with), tallyText(row.result.without)]
      : ['–', '–', '–'];
  return {
    header: [
      t('Skill', '技能'),
      t('Runner', '运行器'),
      t('Verdict', '结论'),
      t('Points', '百分点'),
      names.with,
      names.without,
    ],
    rows: shownRows(batch).map((row) => [
      skillLabel(row, batch),
      row.runner ? runnerLabel(row.runner) : '–',
      stateLabel(row),
      ...figures(row),
    ]),
  };
}

/** What a reader must know of a row beyond its figures. */
export function rowNotes(row: BatchRow): string[] {
  if (row.state === 'failed') return [row.problem];
  if (row.state !== 'evaluated') return [];
  const { result } = row;
  const worse = result.cases.filter((each) => result.verdict === 'hurts' && each.with.score < each.without.score);
  const ids = excerpt(worse.map(({ id }) => id).join(', '), 200);
  return [
    headline(result),
    ids && t(`It scores lower in case ${ids}.`, `得分下降的用例：${ids}。`),
    retryText(result),
    ...result.warnings.map(({ message }) => message),
  ].flatMap((note) => note || []);
}

/** Each verdict has its own chance of being luck, so many of them need a word of caution. */
export function batchCaution({ rows }: Batch): string | undefined {
  if (rows.filter(({ state }) => state === 'evaluated').length < 2) return undefined;
  return t(
    'Each verdict holds for its own cases and runner, and has its own small chance of being luck.',
    '每个结论仅适用于各自的用例和运行器，且各有很小的概率出于偶然。',
  );
}
