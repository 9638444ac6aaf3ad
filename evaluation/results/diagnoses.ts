import { t } from '../../workspace/locale';
import type { Run } from '../records/evaluation';
import { isMeasured } from '../records/slots';
import { isComparable } from '../statistics/compare';
import type { CaseResult, DiagnosisCode, Result, ResultNote } from './result';

/** Allow one odd run in five, so that it does not hide a case that is too easy or too hard. */
const NEARLY_ALL = 0.8;

function causesOf(each: CaseResult, all: Run[], isEffect: boolean): DiagnosisCode[] {
  const scores = [each.with.score, each.without.score];
  if (scores.every((score) => score >= NEARLY_ALL)) return ['too-easy'];
  const measured = all.filter((run) => run.caseId === each.id && isMeasured(run));
  // Runs that a limit cut short say nothing of the model or the grading, and have a warning of their own.
  const wasCut = measured.filter(({ end }) => end.kind === 'exhausted').length > measured.length / 2;
  const bothFail = !wasCut && scores.every((score) => 1 - score >= NEARLY_ALL);
  const runs = measured.filter(({ arm }) => isEffect && arm === 'with');
  const most = (holds: (run: Run) => boolean): boolean => runs.filter(holds).length > runs.length / 2;
  if (most(({ delivery }) => delivery === 'not-triggered')) return ['never-triggered'];
  const ignored = most(
    ({ delivery, outcome, end }) =>
      (delivery === 'triggered' || delivery === 'in-prompt') && outcome === 'failed' && end.kind === 'answered',
  );
  return [...(ignored ? ['not-followed' as const] : []), ...(bothFail ? ['both-fail' as const] : [])];
}

function messageOf(code: DiagnosisCode, ids: string): string {
  return {
    'never-triggered': t(
      `In most runs the agent never read the skill (case ${ids}). Say in the description when to use it, and try that with trigger tests.`,
      `多数运行中智能体根本没有读取技能（用例 ${ids}）。请在 description 中写明何时使用，并用触发测试验证。`,
    ),
    'not-followed': t(
      `The agent had the skill's text and still failed (case ${ids}). Either it did not follow it, or the skill lacks what the case needs: read the failed runs.`,
      `智能体拿到了技能正文却仍未通过（用例 ${ids}）。要么它没有照做，要么技能缺少用例所需的内容：请查看未通过的运行。`,
    ),
    'too-easy': t(
      `Both arms pass (case ${ids}): too easy to show a gain. Ask for something that only the skill knows.`,
      `两组都能通过（用例 ${ids}）：用例太简单，显示不出提升。请改问只有技能才知道的内容。`,
    ),
    'both-fail': t(
      `Both arms fail (case ${ids}): the task is beyond this model, or its grading is wrong. Read a run's evidence.`,
      `两组都未通过（用例 ${ids}）：任务超出了该模型的能力，或评分有误。请查看某次运行的证据。`,
    ),
    'passes-empty': t(
      `The checks pass an agent that says and does nothing (case ${ids}). Add one for what a good answer must hold.`,
      `即使智能体什么都不说、不做，检查也会通过（用例 ${ids}）。请添加一项检查，规定好的回答必须包含什么。`,
    ),
  }[code];
}

/** Explains why the skill did not help. Checks that pass an empty answer are named even if it did. */
export function diagnose({ cases, verdict, withheld, kind }: Result, runs: Run[]): ResultNote<DiagnosisCode>[] {
  const explains = verdict !== 'helps' && !withheld;
  const byCode = new Map<DiagnosisCode, string[]>();
  for (const each of cases) {
    const causes = explains && isComparable(each) ? causesOf(each, runs, kind === 'effect') : [];
    if (each.passesEmpty) causes.unshift('passes-empty');
    // A case that passes before and after a change is doing its job.
    const faults = causes.filter((code) => kind !== 'change' || code !== 'too-easy');
    for (const code of faults) byCode.set(code, [...(byCode.get(code) ?? []), each.id]);
  }
  return [...byCode].map(([code, ids]) => ({ code, message: messageOf(code, ids.join(', ')), cases: ids }));
}
