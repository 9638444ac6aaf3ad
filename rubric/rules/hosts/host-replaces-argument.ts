import { HOSTS } from '../../hosts/profiles';
import { MAX_FINDINGS_OF_A_RULE } from '../../limits';
import { overlapping } from '../../markdown/lookup';
import { cues } from '../../resources/cues';
import type { Rule, RuleContext } from '../../rule';
import { shown } from '../../shown';
import type { Span } from '../../span';
import { withBody } from '../example';

/**
 * Claude Code spares `$1.50`, `US$1` and the plain `awk '{print $1}'`. A number of two digits is replaced only where
 * the user types more words than that.
 */
const POSITIONAL = /\$(?<![\\\w]\$|awk [^'\n]{0,20}'\{[^'\n]{0,80}\$)\d(?!\w|[.,]\d)/g;
const AFTER_AMOUNT =
  /^(?:\/[\w\u4e00-\u9fff]|\+| ?[-–] ?\$?\d| (?:per|each|a|to \$|million|billion|trillion|USD)\b| ?(?:美[元金]|以[下内上]))/;
const BEFORE_AMOUNT =
  /\b(?:costs?|fee|price|under|over|about|below|above|than|up to|at (?:least|most)|around|roughly|worth|spend|pay|every|per):? \**$|[~≈≤≥]\s?$|\$\d[\d.,]* ?[-–] ?$|(?:费用?|价格?|成本|约|[低高少]于|超过|不到)[为是：]? ?$/i;
/** The rest of a line that runs one of these programs, or an awk program in quotes, however many lines it has. */
const IN_TEXT_PROGRAM = /\b(?:[gm]?awk|sed|perl)\b.{0,80}$|\b[gm]?awk\b(?:[^'|\n]|'[^'\n]{0,8}'|\\\r?\n){0,100}'[^']*$/;
/** A shell function that has not closed yet, whose `$1` is its own. */
const IN_SHELL_FUNCTION = /^([ \t]*)(?:function )?[\w-]+ ?\(\) ?\{(?:(?!^\1\}|; \})[\s\S])*(?![\s\S])/m;
const ARGUMENT_COLUMN =
  /\b(?:arg(?:ument)?s?|param(?:eter)?s?|variables?|placeholders?|position|input)\b|参数|变量|占位/i;
const MONEY_COLUMN = /\b(?:price|cost|fee|budget|amount|rate|spend|USD)s?\b|价|费|成本|预算|金额/i;

export const hostReplacesArgument: Rule = {
  id: 'host-replaces-argument',
  severity: 'warning',
  docs: {
    what: 'In a skill for Claude Code, `$1` or the like stands in a script or a price, and is not meant as an argument of the skill. Outside a command it is an `info`, unless the skill takes arguments or the settings name the host.',
    why: "Claude Code puts the words that follow the skill's command in its place, in code blocks too, so the model reads a broken script or a wrong amount. `\\$1` stays as typed.",
    basis: 'host',
    bad: { ...withBody('The fee is $2 per invoice.'), hosts: ['claude-code'] },
    good: { ...withBody('The fee is \\$2 per invoice.'), hosts: ['claude-code'] },
  },
  check(context) {
    const { skill, frontmatter, audience, t } = context;
    const host = HOSTS['claude-code'];
    const positionals = [...skill.text.matchAll(POSITIONAL)]
      .map(({ 0: typed, index }) => ({ start: index, end: index + typed.length }))
      .filter((span) => span.start >= frontmatter.bodyStart)
      .slice(0, MAX_FINDINGS_OF_A_RULE);
    if (positionals.length === 0 || !audience.isFor(host)) return [];
    const spans = literals(positionals, context);
    const [first, ...related] = spans;
    if (!first) return [];
    const typed = skill.text.slice(first.start, first.end);
    const word = Number(typed.slice(1)) + 1;
    const message = t(
      `${host.name} replaces ${shown(typed)} with word ${word} of the skill's arguments, even in code. Write \`\\${typed}\` to keep it.`,
      `${host.name} 会把 ${shown(typed)} 替换为技能的第 ${word} 个参数，代码中也不例外。如需保留，请写成 \`\\${typed}\`。`,
    );
    const edits = spans.map(({ start }) => ({ start, end: start, text: '\\' }));
    // Not safe, since other hosts leave the backslash in.
    const fix = { title: t('Escape each such $', '转义每个这样的 $'), safe: false, edits };
    return [
      { ...first, message, related, severity: isAtStake(spans, context) ? 'warning' : 'info', fixes: () => [fix] },
    ];
  },
};

/** Nothing is replaced unless the user types arguments, and a changed amount or sample does less harm than a script. */
function isAtStake(spans: Span[], { audience, frontmatter, document }: RuleContext): boolean {
  if (audience.chosen || frontmatter.field('argument-hint') || frontmatter.field('arguments')) return true;
  const isInCommand = (span: Span): boolean =>
    overlapping(document.codeSpans, span).length > 0 ||
    overlapping(document.codeBlocks, span).some(({ language }) => language && cues.shell.test(language));
  return spans.some(isInCommand);
}

/** Those that are not meant as arguments of the skill. */
function literals(spans: Span[], { document, frontmatter }: RuleContext): Span[] {
  const { text, codeBlocks, codeSpans, passages } = document;
  const takesArguments = frontmatter.field('argument-hint') ?? frontmatter.field('arguments');
  const typed = ({ start, end }: Span): string => text.slice(start, end);
  const isAmountInTable = (span: Span): boolean => {
    const row = overlapping(passages, span)[0]?.row;
    if (!row) return false;
    const labels = [...row.table.header, ...row.cells.slice(0, 1)].map(({ prose }) => prose).join(' ');
    return MONEY_COLUMN.test(labels) || (!takesArguments && !ARGUMENT_COLUMN.test(labels));
  };
  const isPlainlyLiteral = (span: Span): boolean => {
    const [code] = [codeBlocks, codeSpans].flatMap((all) => overlapping<Span>(all, span));
    const before = text.slice(Math.max(code?.start ?? 0, span.start - (code ? 2000 : 80)), span.start);
    if (IN_TEXT_PROGRAM.test(before) || (code && IN_SHELL_FUNCTION.test(before))) return true;
    // In code, `$1/out` is a path.
    if (code && takesArguments) return false;
    const isAmount = AFTER_AMOUNT.test(text.slice(span.end, span.end + 12)) || BEFORE_AMOUNT.test(before.slice(-40));
    return isAmount || (!code && isAmountInTable(span));
  };
  const isInProse = (span: Span): boolean =>
    [codeBlocks, codeSpans].every((code) => overlapping<Span>(code, span).length === 0);
  const isInScript = (span: Span): boolean =>
    overlapping(codeBlocks, span).length > 0 ||
    overlapping(codeSpans, span).some(({ code, start }) => code !== typed(span) && text[start - 1] !== '!');
  // After "Fix issue $0", a command's `$0` is that issue.
  const spokenOf = new Set(spans.filter((span) => isInProse(span) && !isPlainlyLiteral(span)).map(typed));
  return spans.filter(
    (span) => isPlainlyLiteral(span) || (isInScript(span) && !takesArguments && !spokenOf.has(typed(span))),
  );
}
