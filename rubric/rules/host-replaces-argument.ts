import { overlapping } from '../markdown/lookup';
import type { Report, Rule, RuleContext } from '../rule';
import { shown } from '../shown';
import type { Span } from '../span';
import { replacing } from '../text-edits';
import { withBody } from './example';

const POSITIONAL = /(?<!\\)\$\d+(?!\w)/g;
/** A higher number is replaced only where the user types more words than that. */
const HIGHEST_LIKELY = 9;

export const hostReplacesArgument: Rule = {
  id: 'host-replaces-argument',
  severity: 'warning',
  docs: {
    what: 'In a skill for Claude Code, `$1` or the like stands in a script or a price, and is not meant as an argument of the skill.',
    why: "Claude Code puts the words that follow the skill's command in its place, in code blocks too, so the model reads a broken script or a wrong amount. `\\$1` stays as typed.",
    basis: 'host',
    bad: { ...withBody('The fee is $1.50 an invoice.'), hosts: ['claude-code'] },
    good: { ...withBody('The fee is \\$1.50 an invoice.'), hosts: ['claude-code'] },
  },
  check(context) {
    const { skill, frontmatter, audience, t } = context;
    const host = audience.targets.find(({ rewritesBody }) => rewritesBody);
    if (!host) return [];
    return [...skill.text.matchAll(POSITIONAL)].flatMap(({ 0: typed, index }): Report[] => {
      const span = { start: index, end: index + typed.length };
      const number = Number(typed.slice(1));
      if (index < frontmatter.bodyStart || number > HIGHEST_LIKELY || !isLiteral(span, context)) return [];
      const message = t(
        `${host.name} replaces ${shown(typed)} with word ${number + 1} of the skill's arguments, even in code. Write \`\\${typed}\` to keep it.`,
        `${host.name} 会把 ${shown(typed)} 替换为技能的第 ${number + 1} 个参数，代码中也不例外。如需保留，请写成 \`\\${typed}\`。`,
      );
      // Other hosts leave the backslash in.
      return [
        {
          ...span,
          message,
          fixes: () => [replacing(span, `\\${typed}`, t(`Escape ${typed}`, `转义 ${typed}`), false)],
        },
      ];
    });
  },
};

function isLiteral(span: Span, { document: { text, codeBlocks, codeSpans }, frontmatter }: RuleContext): boolean {
  const before = text.slice(Math.max(0, span.start - 80), span.start);
  const isAmount = /^(?:[.,]\d|\/\w|-\$?\d| (?:per|each|a|million|billion)\b)/.test(
    text.slice(span.end, span.end + 12),
  );
  if (isAmount || /\b(?:awk|sed|perl)\b.*$|\b(?:costs?|fee|price|under|over|about) $/.test(before)) return true;
  const takesArguments = frontmatter.field('argument-hint') ?? frontmatter.field('arguments');
  const [inline] = overlapping(codeSpans, span);
  const isInCode =
    overlapping(codeBlocks, span).length > 0 || (inline !== undefined && inline.code.length > span.end - span.start);
  return isInCode && !takesArguments;
}
