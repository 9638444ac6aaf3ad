import { isOfDrill } from '../../evaluation/records/evaluation';
import { compareEvaluations } from '../../evaluation/results/compare-evaluations';
import type { Result } from '../../evaluation/results/result';
import { summarize } from '../../evaluation/results/summarize';
import { stalenessTest } from '../../evaluation/store/staleness';
import { listEvaluations, loadEvaluation } from '../../evaluation/store/store';
import { comparisonPage } from '../../reports/evaluation/comparison';
import { t } from '../../workspace/locale';
import { UserError } from '../../workspace/user-error';
import { effectEvaluations, resolveSkill, type SkillRequest, storedEvaluation } from './stored';

export type PastEvaluation = Result & { stale: boolean };

/** A skill's stored evaluations, newest first. With `all`, also those of sections and edits. */
export function listHistory({ skill, all }: SkillRequest & { all?: boolean }): PastEvaluation[] {
  const place = resolveSkill(skill);
  const isStale = stalenessTest(place.skillFile);
  const setups = all
    ? listEvaluations(place.root, place.skillFile).filter((setup) => !isOfDrill(setup))
    : effectEvaluations(place);
  return setups.map((setup) => ({ ...summarize(loadEvaluation(place.root, setup.id)), stale: isStale(setup) }));
}

export interface CompareRequest extends SkillRequest {
  /** Ids. By default the last two evaluations that finished. */
  older?: string;
  newer?: string;
}

export function compare(request: CompareRequest): ReturnType<typeof compareEvaluations> {
  const place = resolveSkill(request.skill);
  const whole = effectEvaluations(place).filter(({ shard, state }) => !shard && state === 'finished');
  const { older = whole[1]?.id, newer = whole[0]?.id } = request;
  if (!older || !newer) {
    const message = t('It takes two stored evaluations to compare.', '需要两次已保存的评估才能比较。');
    throw new UserError(message, { code: 'evaluate' });
  }
  return compareEvaluations(storedEvaluation(place, older), storedEvaluation(place, newer));
}

export function comparePage(request: CompareRequest): string {
  return comparisonPage(compare(request));
}
