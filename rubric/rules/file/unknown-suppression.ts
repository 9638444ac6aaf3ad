import type { Fix } from '../../finding';
import { nearest } from '../../nearest';
import type { Report, Rule } from '../../rule';
import { shown } from '../../shown';
import { suppressionsIn } from '../../suppression';
import { replacing } from '../../text-edits';
import { withBody } from '../example';
import { RULE_IDS } from '../ids';

export const unknownSuppression: Rule = {
  id: 'unknown-suppression',
  severity: 'warning',
  docs: {
    what: 'A `skillgauge-disable` comment names a rule that does not exist.',
    why: 'The comment silences nothing.',
    basis: 'judgement',
    bad: withBody('<!-- skillgauge-disable-file vague-words -->\nAmounts are in cents.'),
    good: withBody('<!-- skillgauge-disable-file vague-wording -->\nAmounts are in cents.'),
  },
  check(context) {
    const { skill, t } = context;
    return suppressionsIn(context).flatMap((comment): Report[] => {
      const id = comment.rules.find((rule) => !RULE_IDS.includes(rule));
      if (!id) return [];
      // The same letters may stand in the reason, or inside another id.
      const words = [...skill.text.slice(comment.start, comment.end).matchAll(/(?:(?!-->)[^\s,，、])+/g)];
      const start = comment.start + (words.find(([word]) => word === id)?.index ?? 0);
      const span = { start, end: start + id.length };
      const meant = nearest(id.toLowerCase(), RULE_IDS, Math.floor(id.length / 3));
      const what = t(
        `There is no rule ${shown(id)}, so this silences nothing.`,
        `没有名为 ${shown(id)} 的规则，因此它不起作用。`,
      );
      const wayOut = meant
        ? t(` Did you mean \`${meant}\`?`, `是否想写 \`${meant}\`？`)
        : t(' A reason goes after ` -- `.', '理由请写在 ` -- ` 之后。');
      const fixes = (): Fix[] =>
        meant ? [replacing(span, meant, t(`Change to ${meant}`, `改为 ${meant}`), false)] : [];
      return [{ ...span, message: what + wayOut, fixes }];
    });
  },
};
