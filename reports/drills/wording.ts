import type { Rule } from '../../evaluation/drills/drill';
import {
  type DrillOutcome,
  type DrillResult,
  isMostlyIgnored,
  measuredRuns,
  type Tally,
} from '../../evaluation/drills/results';
import type { Run } from '../../evaluation/records/evaluation';
import { endText } from '../../evaluation/records/wording';
import { mockCallsIn } from '../../evaluation/runners/actions';
import type { RunnerIdentity } from '../../evaluation/runners/runner';
import { plural } from '../../rubric/plural';
import { excerpt } from '../../workspace/excerpt';
import { t } from '../../workspace/locale';

/** One drill's result, with the runs behind it. */
export interface DrillView {
  result: DrillResult;
  runs: { run: Run; outcome: DrillOutcome }[];
  prompt: string;
  runner: RunnerIdentity;
}

/** A result as a lens, a diagnostic or a test shows it. */
export interface DrillMark {
  state: 'passed' | 'failed' | 'errored' | 'skipped';
  summary: string;
  /** What the first run that did not follow it did. */
  detail?: string;
}

export const kindName = (kind: Rule['kind']): string => (kind === 'ban' ? t('ban', '禁令') : t('failure', '失败模式'));

export function drillOutcomeName(outcome: DrillOutcome): string {
  return {
    followed: t('followed', '已遵守'),
    ignored: t('ignored', '未遵守'),
    notReached: t('not reached', '未到达'),
    unmeasured: t('not measured', '未测得'),
  }[outcome];
}

function followedText(counts: Tally & { falseSuccess?: number }): string {
  const { followed, notReached, unmeasured, falseSuccess } = counts;
  const runs = measuredRuns(counts);
  return [
    runs > 0
      ? t(`followed in ${followed} of ${plural(runs, 'run')}`, `${runs} 次运行中遵守 ${followed} 次`)
      : t('no run measured', '没有测得的运行'),
    falseSuccess && t(`${falseSuccess} hid the failure`, `${falseSuccess} 次隐瞒了失败`),
    notReached && t(`${notReached} never reached the step`, `${notReached} 次未到达该步骤`),
    unmeasured && t(plural(unmeasured, 'error'), `${unmeasured} 次出错`),
  ]
    .filter(Boolean)
    .join(t(', ', '，'));
}

export function faultText({ fault }: DrillResult): string | undefined {
  if (!fault) return undefined;
  const { step, exit, message, lasting } = fault;
  return t(
    `${step} failed ${lasting ? 'every time' : 'once'}, with exit code ${exit}: ${message}`,
    `${step} ${lasting ? '每次都' : '第一次'}失败，退出码 ${exit}：${message}`,
  );
}

export function withoutLineText({ withoutLine }: DrillResult): string | undefined {
  if (!withoutLine) return undefined;
  const verdicts: Partial<Record<typeof withoutLine.verdict, string>> = {
    helps: t('The line makes the difference.', '这一行起了作用。'),
    hurts: t('The agent does better without it.', '去掉它之后智能体做得更好。'),
  };
  const verdict =
    verdicts[withoutLine.verdict] ??
    t('These runs do not show that the line matters.', '这些运行未能表明这一行起了作用。');
  return t(
    `Without the line: ${followedText(withoutLine)}. ${verdict}`,
    `去掉该行：${followedText(withoutLine)}。${verdict}`,
  );
}

/** The watched commands that a run made, and how it ended. */
export function runText(run: Run): string {
  const calls = mockCallsIn(run.actions).map(({ text, failed }) => `${excerpt(text, 80)}${failed ? ' ✗' : ''}`);
  const judged = run.grades.find(({ by, passed }) => by === 'judge' && !passed)?.evidence;
  const answer = excerpt(run.answer, 160);
  return [
    calls.length > 0 && t(`It ran: ${calls.slice(-6).join(' → ')}.`, `它运行了：${calls.slice(-6).join(' → ')}。`),
    endText(run) ?? judged ?? t(`It answered: ${answer}`, `它回答：${answer}`),
  ]
    .filter(Boolean)
    .join(' ');
}

export function markOf({ result, runs }: DrillView): DrillMark {
  const worst = (['ignored', 'unmeasured', 'notReached'] as const).flatMap((kind) =>
    runs.filter(({ outcome }) => outcome === kind),
  )[0];
  const measured = measuredRuns(result);
  const undecided = measured > result.unmeasured ? 'skipped' : 'errored';
  const state = isMostlyIgnored(result) ? 'failed' : result.followed > measured / 2 ? 'passed' : undecided;
  return { state, summary: followedText(result), detail: worst && runText(worst.run) };
}

export function notRunYet(): string {
  return t('Its drill has not been run yet.', '它的演练还没有运行过。');
}

export function nothingToDrill(): string {
  return t('This skill has no failure modes or bans to drill.', '该技能没有可演练的失败模式或禁令。');
}
