import { loadProblem } from '../hosts/consequence';
import type { Report, Rule } from '../rule';
import { shown } from '../shown';
import { replacing } from '../text-edits';
import { NAME, withHeader } from './example';

export const frontmatterDashes: Rule = {
  id: 'frontmatter-dashes',
  severity: 'warning',
  loss: { dimension: 'frontmatter', points: 1 },
  docs: {
    what: 'A value in the header holds `---`.',
    why: "Claude Code and the specification's validator end the header there, even in the middle of a line.",
    basis: 'host',
    bad: withHeader(NAME, 'description: Totals invoices --- use when the user asks for a sum.'),
    good: withHeader(NAME, 'description: Totals invoices — use when the user asks for a sum.'),
  },
  check(context) {
    const { skill, frontmatter, t } = context;
    return frontmatter.fields.flatMap(({ key, valueSpan, style }): Report[] => {
      const dashes = key === 'name' ? null : /-{3,}/.exec(skill.text.slice(valueSpan.start, valueSpan.end));
      if (!dashes) return [];
      const start = valueSpan.start + dashes.index;
      const span = { start, end: start + dashes[0].length };
      const wayOut = t('Use another kind of dash.', '请改用其他符号。');
      const what = t(`The \`---\` in ${shown(key)} ends the header early`, `${shown(key)} 中的 \`---\` 会提前结束头部`);
      const message = t(
        `${what} for Claude Code, which loses the rest. ${wayOut}`,
        `${what}，Claude Code 会丢掉其后的内容。${wayOut}`,
      );
      return [
        {
          ...span,
          ...(style === 'quoted' ? loadProblem('dashes-in-quotes', context, what, wayOut) : { message }),
          fixes: () => [replacing(span, '—', t('Write — instead', '改为 —'), false)],
        },
      ];
    });
  },
};
