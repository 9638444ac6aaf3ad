import type { Caveat } from '../../evaluation/results/caveat';
import type { Effect } from '../../reports/evaluation/wording';
import { points } from '../figures';
import { t } from '../locale';

const ICONS = { helps: 'pass', hurts: 'error', 'no-effect': 'circle-slash', inconclusive: 'question' };

/** A measured effect in a few words, with an icon, for a code lens or a list. */
export function effectCaption(effect: Effect & { caveat?: Pick<Caveat, 'code'> }, stale = false): string {
  const { verdict, withheld, caveat, difference } = effect;
  const [low, high] = effect.interval;
  if (caveat && caveat.code !== 'ungraded') return `$(question) ${t('no evidence', '不构成证据')}`;
  if (withheld)
    return `$(debug-pause) ${withheld === 'unfinished' ? t('unfinished', '未完成') : t('no verdict', '没有结论')}`;
  const name = t(verdict, { helps: '有帮助', hurts: '有害', 'no-effect': '无效果', inconclusive: '尚无定论' }[verdict]);
  const caption = t(
    `${name}: ${points(difference)} points (${points(low)} to ${points(high)})`,
    `${name}：${points(difference)} 个百分点（${points(low)} 至 ${points(high)}）`,
  );
  return stale ? `$(history) ${t('stale', '已过期')} · ${caption}` : `$(${ICONS[verdict]}) ${caption}`;
}
