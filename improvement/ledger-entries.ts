import { dirname } from 'node:path';
import { predict, settle } from '../library/ledger/entries';
import type { Settlement } from '../library/ledger/events';
import { skillReference } from '../library/ledger/file';
import { plural } from '../rubric/plural';
import { t } from '../workspace/locale';
import type { Attempt } from './record';
import { nameOf } from './scorecard';
import type { Session } from './session';
import { rulingName, rulingText } from './wording';

export function predictAttempt(
  { loop, location, metric }: Session,
  { id, by, round, dimension, lessons }: Pick<Attempt, 'id' | 'by' | 'round' | 'dimension' | 'lessons'>,
): void {
  const { name } = loop.skill;
  const cases = metric.size('held-out');
  const change =
    by === 'editor' && dimension
      ? t(`Have a model fix "${nameOf(dimension)}"`, `让模型修改“${nameOf(dimension)}”`)
      : t("Take the author's edit", '采用作者的修改');
  predict(location.root, {
    id,
    kind: 'improvement',
    goal: t(`Improve ${name}, round ${round} on ${loop.branch}`, `改进 ${name}，${loop.branch} 的第 ${round} 轮`),
    action: t(`${change}, and run the old and the new text`, `${change}，并运行新旧文本`),
    success: t(
      `The new text beats the old on ${plural(cases, 'held-out case')}`,
      `新文本在 ${cases} 个留出用例上胜过旧文本`,
    ),
    skills: [skillReference(location.root, name, dirname(location.skillFile))],
    lessons,
  });
}

/** Only the runs settle an attempt, because an author who keeps an unverified change has confirmed nothing. */
export function settleAttempt({ location }: Session, attempt: Attempt): void {
  const { verdict, source = 'check' } = attempt.trial?.evidence ?? {};
  let outcome: Settlement['outcome'] = 'unverified';
  // Reused runs were already credited to an earlier entry, so they do not count again.
  if (!attempt.trial?.repeats && verdict && verdict !== 'inconclusive')
    outcome = verdict === 'helps' ? 'verified' : 'refuted';
  // The ledger is shared, so leave out objections and errors, which may quote a case or a path.
  const note =
    attempt.ruling === 'refused' || attempt.ruling === 'unmeasured' ? rulingName(attempt) : rulingText(attempt);
  settle(location.root, { entry: attempt.id, outcome, source, note });
}
