import type { Run } from '../../evaluation/records/evaluation';
import { armNames, endText } from '../../evaluation/records/wording';
import type { CaseResult, Result } from '../../evaluation/results/result';
import { unmatchedCalls } from '../../evaluation/runners/actions';
import { excerpt } from '../../workspace/excerpt';
import { t } from '../../workspace/locale';
import { tallyText } from './wording';

/** A case as a test, for JUnit and the Test Explorer. */
export interface CaseAsTest {
  id: string;
  /** An agent is not deterministic, so a case passes when most of its measured runs with the skill do. */
  state: 'passed' | 'failed' | 'errored' | 'skipped';
  summary: string;
  /** What was not graded, and why each run with the skill that did not pass did not. */
  details: string[];
  durationMs: number;
}

function stateOf({ passed, failed, errored }: CaseResult['with']): CaseAsTest['state'] {
  if (passed + failed > 0) return passed > failed ? 'passed' : 'failed';
  return errored > 0 ? 'errored' : 'skipped';
}

function faultsOf(run: Run): string[] {
  const failed = run.grades.filter(({ passed }) => !passed).map(({ text, evidence }) => `✗ ${text} — ${evidence}`);
  const unmatched = unmatchedCalls(run.actions).map((call) =>
    t(`No mock reply matched: ${call}`, `没有匹配的模拟回复：${call}`),
  );
  return [endText(run) ?? [], failed, unmatched]
    .flat()
    .map((fault) => `${t(`Run ${run.number}: `, `第 ${run.number} 次运行：`)}${excerpt(fault, 400)}`);
}

export function caseAsTest(each: CaseResult, { kind }: Result, runs: Run[]): CaseAsTest {
  const own = runs.filter(({ caseId }) => caseId === each.id);
  const names = armNames(kind);
  return {
    id: each.id,
    state: stateOf(each.with),
    summary: `${names.with}: ${tallyText(each.with)} · ${names.without}: ${tallyText(each.without)}`,
    details: [
      ...(each.blockingKeys ?? []).map((key) => t(`Set aside: ${key}`, `已搁置：${key}`)),
      ...each.notGraded.map((name) => t(`Not graded: ${name}`, `未评分：${name}`)),
      ...own.filter(({ arm }) => arm === 'with').flatMap(faultsOf),
    ],
    durationMs: own.reduce((sum, { durationMs }) => sum + durationMs, 0),
  };
}
