import { excerpt } from '../../workspace/excerpt';
import { t } from '../../workspace/locale';
import { actionableVerdict } from './caveat';
import type { Result } from './result';

/** The largest loss of score that an evaluation of a change does not rule out. */
export function largestMissedLoss(result: Result): number | undefined {
  if (result.kind !== 'change' || result.verdict === 'hurts') return undefined;
  const isBlind = result.caveat?.code === 'never-loaded';
  return isBlind ? 1 : Math.max(0, -actionableVerdict(result).interval[0]);
}

function findingText({ verdict, difference, label = '' }: Result): string {
  const ref = excerpt(label, 40);
  if (verdict === 'helps') return t(`The agent does better than at ${ref}.`, `智能体比 ${ref} 处做得更好。`);
  if (verdict === 'hurts') return t(`The agent does worse than at ${ref}.`, `智能体比 ${ref} 处做得更差。`);
  return difference < 0 && verdict === 'inconclusive'
    ? t(
        `The score is lower than at ${ref}, but these runs cannot tell that from chance.`,
        `得分低于 ${ref} 处，但这些运行还不足以排除偶然。`,
      )
    : t(`No regression since ${ref} was found.`, `没有发现 ${ref} 以来的退步。`);
}

/** What a change did, and how much harm could have gone unseen. */
export function changeHeadline(result: Result): string {
  const { couldHaveMissed, withoutHash, against } = result;
  const missed = Math.ceil(Number(((couldHaveMissed ?? 0) * 100).toFixed(4)));
  const former = excerpt(against?.movedFrom ?? '', 120);
  return [
    findingText(result),
    missed > 0 &&
      t(
        `A regression of up to ${missed} points could have been missed.`,
        `不超过 ${missed} 个百分点的退步可能被漏掉。`,
      ),
    !withoutHash &&
      t(
        'The skill did not exist or did not load there, so that arm had no skill.',
        '该技能当时不存在或无法加载，因此该组没有技能。',
      ),
    former && t(`It was then at ${former}.`, `它当时位于 ${former}。`),
  ]
    .filter(Boolean)
    .join(t(' ', ''));
}
