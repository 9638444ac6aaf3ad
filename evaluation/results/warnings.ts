import { plural } from '../../rubric/plural';
import type { UnreadKeys } from '../../workspace/cases/unread-keys';
import { excerpt } from '../../workspace/excerpt';
import { percent } from '../../workspace/figures';
import { t } from '../../workspace/locale';
import { analysisCount, gainLevelOf, levelOf, MAX_ANALYSES } from '../planning/analyses';
import type { Run } from '../records/evaluation';
import { endText } from '../records/wording';
import { unmatchedCalls } from '../runners/actions';
import { isComparable } from '../statistics/compare';
import type { CaseResult, Result, ResultNote, WarningCode } from './result';
import { MAX_UNMEASURED_SHARE } from './withholding';

const MAX_CAUSES = 3;

type Warning = ResultNote<WarningCode>;

/** The commonest reasons that some runs give for their ends. */
function causes(runs: Run[]): string {
  const counts = new Map<string, number>();
  for (const text of runs.map((run) => excerpt(endText(run) ?? '', 300))) counts.set(text, (counts.get(text) ?? 0) + 1);
  const commonest = [...counts].sort(([, a], [, b]) => b - a).slice(0, MAX_CAUSES);
  return commonest.map(([text, count]) => `${count}× ${text}`).join(' ');
}

function unfinishedText({ shard, stoppedBy }: Result): string {
  if (shard && !stoppedBy) {
    return t(
      `This is shard ${shard.index} of ${shard.count}. Merge them all to get the verdict.`,
      `这是第 ${shard.index} 个分片（共 ${shard.count} 个）。合并所有分片后得出整体结论。`,
    );
  }
  const cause = {
    time: t('It stopped at the cap on time.', '已达到时间上限而停止。'),
    cost: t('It stopped at the cap on cost.', '已达到费用上限而停止。'),
    cancel: t('It was cancelled.', '已被取消。'),
    error: t('An error stopped it.', '因出错而停止。'),
    unknown: t('It was interrupted, or is still going on.', '评估被中断，或仍在进行。'),
  }[stoppedBy ?? 'unknown'];
  return `${cause} ${t('The finished runs are saved, and resuming makes the rest.', '已完成的运行都已保存，继续评估即可完成其余部分。')}`;
}

function errorsText({ runner, withheld }: Result): string {
  const most = percent(MAX_UNMEASURED_SHARE);
  const uneven = t(
    'Errors struck one arm and spared the other, so the runs that are left cannot be compared.',
    '出错集中在其中一组，剩下的运行无法比较。',
  );
  const many = t(
    `Over ${most} of an arm's runs measured nothing, so there is no verdict.`,
    `某一组超过 ${most} 的运行没有测得结果，因此不给出结论。`,
  );
  const way =
    runner.name === 'harbor'
      ? t('Fix the cause, and run a new job in Harbor.', '排除原因后，请在 Harbor 中运行新的作业。')
      : t('Fix the cause, and resuming tries those runs again.', '排除原因后，继续评估即可重试这些运行。');
  return `${withheld === 'uneven-errors' ? uneven : many} ${way}`;
}

function repeatText(result: Result): string | false {
  const analyses = analysisCount(result) + (result.earlierLooks ?? 0);
  if (gainLevelOf(result) < levelOf(result)) {
    const bar = Number(gainLevelOf(result).toPrecision(2));
    return t(
      `This is analysis ${analyses} of the same skill, cases and runner, and no earlier one found a gain. So that luck cannot supply one, "helps" now needs p ≤ ${bar}.`,
      `这已是对同一技能、用例和运行器的第 ${analyses} 次分析，此前都没有发现提升。为避免把偶然当成效果，现在需要 p ≤ ${bar} 才算“有帮助”。`,
    );
  }
  return (
    analyses > MAX_ANALYSES &&
    t(
      `With earlier evaluations, this is analysis ${analyses} of the same skill, cases and runner. Read them together, and do not pick the best.`,
      `算上以往的评估，这已是对同一技能、用例和运行器的第 ${analyses} 次分析。请综合来看，不要只挑最好的一次。`,
    )
  );
}

function evaluationWarnings(result: Result): Warning[] {
  const { withheld } = result;
  const messages: [WarningCode, string | false][] = [
    ['unfinished', withheld === 'unfinished' && unfinishedText(result)],
    ['too-many-errors', withheld === 'too-many-errors' && errorsText(result)],
    ['uneven-errors', withheld === 'uneven-errors' && errorsText(result)],
    ['no-status', result.kind === 'effect' && result.caveat?.code === 'ungraded' && result.caveat.message],
    ['repeated-look', repeatText(result)],
  ];
  return messages.flatMap(([code, message]) => (message ? { code, message, cases: [] } : []));
}

function runWarnings(all: Run[]): Warning[] {
  const about = (
    code: WarningCode,
    holds: (run: Run) => unknown,
    say: (n: number, runs: Run[]) => string,
  ): Warning[] => {
    const runs = all.filter(holds);
    const cases = [...new Set(runs.map(({ caseId }) => caseId))];
    return runs.length > 0 ? [{ code, message: say(runs.length, runs), cases }] : [];
  };
  return [
    ...about(
      'errors',
      ({ outcome }) => outcome === 'errored',
      (n, runs) =>
        t(
          `${plural(n, 'run ended in an error, and counts', 'runs ended in an error, and count')} as neither passed nor failed: ${causes(runs)}`,
          `${n} 次运行出错，既不算通过也不算未通过：${causes(runs)}`,
        ),
    ),
    ...about(
      'discarded',
      ({ outcome }) => outcome === 'discarded',
      (n, runs) =>
        t(`${plural(n, 'run was', 'runs were')} discarded: ${causes(runs)}`, `${n} 次运行已作废：${causes(runs)}`),
    ),
    ...about(
      'exhausted',
      ({ end }) => end.kind === 'exhausted',
      (n, runs) =>
        t(`${plural(n, 'run')} failed at a limit: ${causes(runs)}`, `${n} 次运行因达到限额而未通过：${causes(runs)}`),
    ),
    ...about(
      'unmatched-call',
      ({ actions }) => unmatchedCalls(actions).length > 0,
      (_, runs) => {
        const calls = excerpt([...new Set(runs.flatMap(({ actions }) => unmatchedCalls(actions)))].join(' · '), 600);
        return t(
          `No reply of a mock matched these calls, so they failed. Add a reply for each that should work: ${calls}`,
          `以下调用没有匹配到模拟的任何回复，因此失败了。请为本应成功的调用添加回复：${calls}`,
        );
      },
    ),
    ...about(
      'in-prompt',
      ({ delivery }) => delivery === 'in-prompt',
      () =>
        t(
          'The skill was put in the prompt, as for a model that cannot call tools. So this does not show whether an agent would pick it.',
          '技能被直接放进了提示词（用于不能调用工具的模型），因此无法说明智能体是否会主动选用它。',
        ),
    ),
    ...about(
      'reused',
      ({ reusedFrom }) => reusedFrom,
      (n) =>
        t(
          `${plural(n, 'run comes', 'runs come')} from an earlier evaluation with the same cases, runner and model. Reused runs stay only where new runs of the same cases score alike.`,
          `${n} 次运行取自用例、运行器和模型都相同的以往评估。只有同一用例的新运行得分相近时才会保留它们。`,
        ),
    ),
    ...about(
      'overruled',
      ({ grades }) => grades.some(({ overruled }) => overruled),
      (n) =>
        t(
          `The author, who could see the arm, overruled a grade in ${plural(n, 'run')}.`,
          `作者（知道所属的组）改判了 ${n} 次运行的评分。`,
        ),
    ),
  ];
}

function caseWarnings({ cases, withheld }: Result): Warning[] {
  const about = (code: WarningCode, found: CaseResult[], say: (ids: string) => string): Warning[] => {
    const ids = found.map(({ id }) => id);
    return ids.length > 0 ? [{ code, message: say(ids.join(', ')), cases: ids }] : [];
  };
  const partly = cases.filter(({ notGraded }) => notGraded.length > 0);
  const skipped = [...new Set(partly.flatMap(({ notGraded }) => notGraded))]
    .map((text) => excerpt(text, 80))
    .join('; ');
  const aboutKeys = (
    code: WarningCode,
    kind: keyof UnreadKeys,
    say: (ids: string, keys: string) => string,
  ): Warning[] => {
    const found = cases.filter((each) => each[kind]);
    const keys = [...new Set(found.flatMap((each) => each[kind] ?? []))].join(', ');
    return about(code, found, (ids) => say(ids, excerpt(keys, 300)));
  };
  return [
    ...aboutKeys('not-run', 'blockingKeys', (ids, keys) =>
      t(
        `Not run: case ${ids}, which cannot be run as written. Change or remove: ${keys}.`,
        `未运行用例 ${ids}：无法按原样运行。请修改或删除：${keys}。`,
      ),
    ),
    ...aboutKeys('not-read', 'ignoredKeys', (ids, keys) =>
      t(`Not read in case ${ids}: ${keys}.`, `用例 ${ids} 中以下键未被读取：${keys}。`),
    ),
    ...about(
      'not-run',
      cases.filter(({ grading, blockingKeys }) => grading === 'none' && !blockingKeys),
      (ids) =>
        t(`Not run, with no checks and no judge: case ${ids}.`, `以下用例既没有检查也没有评审，因此未运行：${ids}。`),
    ),
    ...about('not-graded', partly, (ids) =>
      t(
        `Not graded in case ${ids}, because there is no judge or Skillgauge cannot run it: ${skipped}`,
        `用例 ${ids} 中以下内容未评分（没有评审，或 Skillgauge 无法运行）：${skipped}`,
      ),
    ),
    ...about(
      'not-compared',
      cases.filter((each) => !withheld && each.grading !== 'none' && !isComparable(each)),
      (ids) =>
        t(
          `Left out of the verdict, with no measured run in one of the arms: case ${ids}.`,
          `以下用例在某一组中没有测得任何结果，未计入结论：${ids}。`,
        ),
    ),
  ];
}

/** What a reader must know to believe the numbers. */
export function warn(result: Result, runs: Run[]): Warning[] {
  return [...evaluationWarnings(result), ...runWarnings(runs), ...caseWarnings(result)];
}
