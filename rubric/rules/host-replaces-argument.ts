import { overlapping } from '../markdown/lookup';
import type { Rule, RuleContext } from '../rule';
import { shown } from '../shown';
import type { Span } from '../span';
import { withBody } from './example';

/**
 * Claude Code spares `$1.50`, `US$1` and the plain `awk '{print $1}'`. A number of two digits is replaced only where
 * the user types more words than that.
 */
const POSITIONAL = /\$(?<![\\\w]\$|awk [^'\n]{0,20}'\{[^'\n]{0,80}\$)\d(?!\w|[.,]\d)/g;

export const hostReplacesArgument: Rule = {
  id: 'host-replaces-argument',
  severity: 'warning',
  docs: {
    what: 'In a skill for Claude Code, `$1` or the like stands in a script or a price, and is not meant as an argument of the skill.',
    why: "Claude Code puts the words that follow the skill's command in its place, in code blocks too, so the model reads a broken script or a wrong amount. `\\$1` stays as typed.",
    basis: 'host',
    bad: { ...withBody('The fee is $2 per invoice.'), hosts: ['claude-code'] },
    good: { ...withBody('The fee is \\$2 per invoice.'), hosts: ['claude-code'] },
  },
  check(context) {
    const { skill, frontmatter, audience, t } = context;
    const host = audience.targets.find(({ rewritesBody }) => rewritesBody);
    if (!host) return [];
    const spans = [...skill.text.matchAll(POSITIONAL)]
      .map(({ 0: typed, index }) => ({ start: index, end: index + typed.length }))
      .filter((span) => span.start >= frontmatter.bodyStart && isLiteral(span, context));
    const [first] = spans;
    if (!first) return [];
    const typed = skill.text.slice(first.start, first.end);
    const word = Number(typed.slice(1)) + 1;
    const more =
      spans.length > 1 ? t(` There are ${spans.length - 1} more like it.`, `另有 ${spans.length - 1} 处类似。`) : '';
    const message = t(
      `${host.name} replaces ${shown(typed)} with word ${word} of the skill's arguments, even in code. Write \`\\${typed}\` to keep it.`,
      `${host.name} 会把 ${shown(typed)} 替换为技能的第 ${word} 个参数，代码中也不例外。如需保留，请写成 \`\\${typed}\`。`,
    );
    const edits = spans.map(({ start }) => ({ start, end: start, text: '\\' }));
    // Not safe, since other hosts leave the backslash in.
    const fix = { title: t('Escape each such $', '转义每个这样的 $'), safe: false, edits };
    return [{ ...first, message: message + more, fixes: () => [fix] }];
  },
};

function isLiteral(span: Span, { document: { text, codeBlocks, codeSpans }, frontmatter }: RuleContext): boolean {
  const before = text.slice(Math.max(0, span.start - 80), span.start);
  const isAmount = /^(?:\/\w|-\$?\d| (?:per|each|a|million|billion)\b)/.test(text.slice(span.end, span.end + 12));
  if (isAmount || /\b(?:awk|sed|perl)\b.*$|\b(?:costs?|fee|price|under|over|about) $/.test(before)) return true;
  const takesArguments = frontmatter.field('argument-hint') ?? frontmatter.field('arguments');
  const [inline] = overlapping(codeSpans, span);
  const isInCode =
    overlapping(codeBlocks, span).length > 0 || (inline !== undefined && inline.code.length > span.end - span.start);
  return isInCode && !takesArguments;
}
