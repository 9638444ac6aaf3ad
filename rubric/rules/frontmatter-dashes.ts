import type { Field } from '../frontmatter/frontmatter';
import { loadProblem } from '../hosts/consequence';
import { lineAt } from '../lines';
import type { Report, Rule } from '../rule';
import { shown } from '../shown';
import type { Span } from '../span';
import { replacing } from '../text-edits';
import { NAME, withHeader } from './example';

const FIRST_IN_A_LINE = /^(.*?)(-{3,})/gm;

export const frontmatterDashes: Rule = {
  id: 'frontmatter-dashes',
  severity: 'warning',
  loss: { dimension: 'frontmatter', points: 1 },
  docs: {
    what: 'A value or a comment in the header holds `---`.',
    why: "Claude Code and the specification's validator end the header there, even in the middle of a line.",
    basis: 'host',
    bad: withHeader(NAME, 'description: Totals invoices --- use when the user asks for a sum.'),
    good: withHeader(NAME, 'description: Totals invoices — use when the user asks for a sum.'),
  },
  check(context) {
    const { skill, frontmatter, t } = context;
    const { header, fields, readable } = frontmatter;
    if (!header?.close || !readable) return [];
    const source = skill.text.slice(header.content.start, header.content.end);
    const reports = [...source.matchAll(FIRST_IN_A_LINE)].flatMap(
      ({ 1: before = '', 2: dashes = '', index }): Report[] => {
        const start = header.content.start + index + before.length;
        const span = { start, end: start + dashes.length };
        const field = fieldAt(span, fields);
        // Such a name has its own finding.
        if (field && field === frontmatter.field('name')) return [];
        const [place, zhPlace] = field ? [` in ${shown(field.key)}`, `${shown(field.key)} 中的 `] : ['', '此处的 '];
        const what = t(`The \`---\`${place} ends the header early`, `${zhPlace}\`---\` 会提前结束头部`);
        const wayOut = t('Use another kind of dash.', '请改用其他符号。');
        const message = t(
          `${what} for Claude Code, which loses the rest. ${wayOut}`,
          `${what}，Claude Code 会丢掉其后的内容。${wayOut}`,
        );
        const losesDescription = field?.style === 'quoted' || start < (frontmatter.field('description')?.start ?? 0);
        return [
          {
            ...span,
            ...(losesDescription ? loadProblem('early-dashes', context, what, wayOut) : { message }),
            fixes: () => {
              const line = { start, end: field?.valueSpan.end ?? lineAt(skill.text, start).end };
              const text = skill.text.slice(line.start, line.end).replace(/-{3,}/g, '—');
              return [replacing(line, text, t('Write — instead', '改为 —'), false)];
            },
          },
        ];
      },
    );
    // The header ends only once.
    return reports.slice(0, 1);
  },
};

/** The innermost field whose value holds a span. */
function fieldAt(span: Span, fields: Field[]): Field | undefined {
  const field = fields.find(({ valueSpan }) => valueSpan.start <= span.start && span.end <= valueSpan.end);
  return field && (fieldAt(span, field.children) ?? field);
}
