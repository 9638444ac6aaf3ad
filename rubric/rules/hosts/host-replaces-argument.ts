import { overlapping } from '../../markdown/lookup';
import type { Rule, RuleContext } from '../../rule';
import { shown } from '../../shown';
import type { Span } from '../../span';
import { withBody } from '../example';

/**
 * Claude Code spares `$1.50`, `US$1` and the plain `awk '{print $1}'`. A number of two digits is replaced only where
 * the user types more words than that.
 */
const POSITIONAL = /\$(?<![\\\w]\$|awk [^'\n]{0,20}'\{[^'\n]{0,80}\$)\d(?!\w|[.,]\d)/g;
const AFTER_AMOUNT = /^(?:\/[\w\u4e00-\u9fff]|-\$?\d| (?:per|each|a|million|billion)\b| ?美[元金])/;
const BEFORE_LITERAL =
  /\b(?:awk|sed|perl)\b.*$|\b(?:costs?|fee|price|under|over|about) $|(?:费用?|价格?|成本|约)[为是：]? ?$/;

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
    const positionals = [...skill.text.matchAll(POSITIONAL)]
      .map(({ 0: typed, index }) => ({ start: index, end: index + typed.length }))
      .filter((span) => span.start >= frontmatter.bodyStart);
    const spans = literals(positionals, context);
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

/** Those that are not meant as arguments of the skill. */
function literals(spans: Span[], { document: { text, codeBlocks, codeSpans }, frontmatter }: RuleContext): Span[] {
  const typed = ({ start, end }: Span): string => text.slice(start, end);
  const isPlainlyLiteral = ({ start, end }: Span): boolean =>
    AFTER_AMOUNT.test(text.slice(end, end + 12)) || BEFORE_LITERAL.test(text.slice(Math.max(0, start - 80), start));
  const isInProse = (span: Span): boolean =>
    [codeBlocks, codeSpans].every((code) => overlapping<Span>(code, span).length === 0);
  const isInScript = (span: Span): boolean =>
    overlapping(codeBlocks, span).length > 0 ||
    overlapping(codeSpans, span).some(({ code, start }) => code !== typed(span) && text[start - 1] !== '!');
  const takesArguments = frontmatter.field('argument-hint') ?? frontmatter.field('arguments');
  // After "Fix issue $0", a command's `$0` is that issue.
  const spokenOf = new Set(spans.filter((span) => isInProse(span) && !isPlainlyLiteral(span)).map(typed));
  return spans.filter(
    (span) => isPlainlyLiteral(span) || (isInScript(span) && !takesArguments && !spokenOf.has(typed(span))),
  );
}
