import type { Fix } from '../../finding';
import type { Field } from '../../frontmatter/frontmatter';
import { loadProblem } from '../../hosts/consequence';
import { lineAt } from '../../lines';
import type { Rule, RuleContext } from '../../rule';
import { shown } from '../../shown';
import { type Span, within } from '../../span';
import { replacing } from '../../text-edits';
import { NAME, withFrontmatter } from '../example';

const FIRST_IN_A_LINE = /^(.*?)(-{3,})/gm;

export const frontmatterDashes: Rule = {
  id: 'frontmatter-dashes',
  severity: 'warning',
  loss: { dimension: 'frontmatter', points: 1 },
  docs: {
    what: 'A value or a comment in the frontmatter holds `---`.',
    why: "Claude Code and the specification's validator end the frontmatter there, even in the middle of a line.",
    basis: 'host',
    bad: withFrontmatter(NAME, 'description: Totals invoices --- use when the user asks for a sum.'),
    good: withFrontmatter(NAME, 'description: Totals invoices — use when the user asks for a sum.'),
  },
  check(context) {
    const { skill, frontmatter, t } = context;
    const span = firstDashes(context);
    if (!span) return [];
    const { start } = span;
    const field = fieldAt(span, frontmatter.fields);
    const [place, zhPlace] = field ? [` in ${shown(field.key)}`, `${shown(field.key)} 中的 `] : ['', '此处的 '];
    const what = t(`The \`---\`${place} ends the frontmatter early`, `${zhPlace}\`---\` 会提前结束头部`);
    const wayOut = t('Use another kind of dash.', '请改用其他符号。');
    const message = t(
      `${what} for Claude Code, which loses the rest. ${wayOut}`,
      `${what}，Claude Code 会丢掉其后的内容。${wayOut}`,
    );
    const losesDescription = field?.style === 'quoted' || start < (frontmatter.field('description')?.start ?? 0);
    const fixes = (): Fix[] => {
      const rest = { start, end: field?.valueSpan.end ?? lineAt(skill.text, start).end };
      const text = skill.text.slice(rest.start, rest.end).replace(/-{3,}/g, '—');
      return [replacing(rest, text, t('Write — instead', '改为 —'), false)];
    };
    return [
      { ...span, ...(losesDescription ? loadProblem('early-dashes', context, what, wayOut) : { message }), fixes },
    ];
  },
};

/** The frontmatter ends only once. Dashes in the name are left out, since such a name has its own finding. */
function firstDashes({ skill, frontmatter }: RuleContext): Span | undefined {
  const { block, fields, readable } = frontmatter;
  if (!block?.close || !readable) return undefined;
  const source = skill.text.slice(block.content.start, block.content.end);
  const name = frontmatter.field('name');
  return [...source.matchAll(FIRST_IN_A_LINE)]
    .map(({ 1: before = '', 2: dashes = '', index }) => {
      const start = block.content.start + index + before.length;
      return { start, end: start + dashes.length };
    })
    .find((span) => !name || fieldAt(span, fields) !== name);
}

/** The innermost field whose value holds a span. */
function fieldAt(span: Span, fields: Field[]): Field | undefined {
  const field = fields.find(({ valueSpan }) => within(span, valueSpan));
  return field && (fieldAt(span, field.children) ?? field);
}
