import { isDeepStrictEqual } from 'node:util';
import { t } from '../../workspace/locale';
import type { EvaluationSetup } from '../records/evaluation';
import { runnerName } from '../records/wording';

/** Compares two values as they would be stored, so a field that is `undefined` counts as absent. */
export function isSame(a: unknown, b: unknown): boolean {
  return isDeepStrictEqual(JSON.parse(JSON.stringify([a])), JSON.parse(JSON.stringify([b])));
}

export function hasSameConditions(a: EvaluationSetup, b: EvaluationSetup): boolean {
  const conditions = (setup: EvaluationSetup): unknown => [
    setup.runner,
    setup.timeoutMs,
    setup.maxTurns,
    setup.usedSkillsHash,
  ];
  return isSame(conditions(a), conditions(b));
}

/** A hash leaves out modes and line ends, which the files that a change lists do not. */
const contentOf = ({ skill, withoutHash, against }: EvaluationSetup): unknown => [
  skill.hash,
  withoutHash,
  against?.changedFiles,
];

/** True where two evaluations ask the same thing of the same agent. */
export function isSameQuestion(a: EvaluationSetup, b: EvaluationSetup): boolean {
  const question = (setup: EvaluationSetup): unknown => [setup.kind, setup.skill, contentOf(setup), setup.casesHash];
  return isSame(question(a), question(b)) && hasSameConditions(a, b);
}

/** What differs between two evaluations whose runs are to count together. */
export function describeMismatch(a: EvaluationSetup, b: EvaluationSetup): string | undefined {
  const casesOf = ({ cases }: EvaluationSetup): unknown => cases.map(({ id, hash }) => [id, hash]).sort();
  const judgeOf = ({ judge }: EvaluationSetup): string => (judge ? runnerName(judge) : '–');
  if (!isSame(contentOf(a), contentOf(b))) return t('the skill', '技能');
  if (a.usedSkillsHash !== b.usedSkillsHash) return t('the skills that it uses', '它使用的技能');
  if (!isSame(casesOf(a), casesOf(b))) return t('the cases', '用例');
  if (!isSame(a.runner, b.runner)) {
    return `${t('the runner', '运行器')} (${runnerName(a.runner)} ≠ ${runnerName(b.runner)})`;
  }
  return isSame(a.judge, b.judge) ? undefined : `${t('the judge', '评审')} (${judgeOf(a)} ≠ ${judgeOf(b)})`;
}
