import type { Finding, Fix, TextEdit } from './finding';
import type { Translate } from './language';
import { MAX_SUPPRESSIONS } from './limits';
import { lineAt, linesOf, nextLineStart } from './lines';
import { overlapping } from './markdown/lookup';
import type { ParsedSkill } from './parsed-skill';
import type { Span } from './span';

export interface Suppression extends Span {
  kind: 'disable-line' | 'disable-next-line' | 'disable-file' | 'disable' | 'enable';
  /** With none, it applies to every rule. */
  rules: string[];
}

const DIRECTIVE = /^skillgauge-(disable-line|disable-next-line|disable-file|disable|enable)(?:\s|$)(.*)/s;
/** Whoever hides text in a skill could as well add the comment. Settings can still turn the rule off. */
const NEVER_SUPPRESSED = 'hidden-characters';

/** The HTML comments of the body and the `#` comments of the frontmatter that speak to the linter. */
export function suppressionsIn({ document: { text, comments }, frontmatter: { block } }: ParsedSkill): Suppression[] {
  const inFrontmatter = [...(block ? linesOf(text, block.content) : [])]
    .filter(({ start }) => text[start] === '#')
    .map((line) => ({ ...line, text: text.slice(line.start + 1, line.end).trim() }));
  return [...inFrontmatter, ...comments].flatMap(({ start, end, text: comment }) => {
    const [, kind, rest = ''] = DIRECTIVE.exec(comment) ?? [];
    const [ids = ''] = ` ${rest}`.split(' --', 1);
    return kind
      ? [{ start, end, kind: kind as Suppression['kind'], rules: ids.split(/[\s,，、]+/).filter(Boolean) }]
      : [];
  });
}

const names = ({ rules }: Suppression, rule: string): boolean => rules.length === 0 || rules.includes(rule);

/** Leaves out the findings that start where a comment turns their rule off. */
export function withoutSuppressed<T extends Span & { rule: string }>(findings: T[], parsed: ParsedSkill): T[] {
  const suppressions = suppressionsIn(parsed).slice(0, MAX_SUPPRESSIONS);
  const switches = suppressions.filter(({ kind }) => kind === 'disable' || kind === 'enable');
  const fixed = suppressions.flatMap((suppression) => {
    const reach = reachOf(suppression, parsed);
    return reach ? [{ suppression, reach }] : [];
  });
  const isSuppressed = ({ rule, start }: T): boolean =>
    fixed.some(({ suppression, reach }) => reach.start <= start && start <= reach.end && names(suppression, rule)) ||
    switches.findLast((suppression) => suppression.start < start && names(suppression, rule))?.kind === 'disable';
  return findings.filter((finding) => finding.rule === NEVER_SUPPRESSED || !isSuppressed(finding));
}

function reachOf({ kind, start, end }: Suppression, { document, frontmatter }: ParsedSkill): Span | undefined {
  const { text } = document;
  if (kind === 'disable-file') return { start: 0, end: text.length };
  if (kind === 'disable-line') return lineAt(text, start);
  if (kind !== 'disable-next-line') return undefined;
  // Formatters put a blank line after a comment, and several comments may stand above one line.
  const skipped = /(?:\s*(?:<!--\s*|# ?)skillgauge-.*)*\s*/y;
  skipped.lastIndex = nextLineStart(text, end);
  skipped.test(text);
  const line = lineAt(text, skipped.lastIndex);
  // No comment can stand inside a code block or a field, so the one above covers all of it.
  const [whole] = [...overlapping(document.codeBlocks, line), ...overlapping(frontmatter.fields, line)];
  return { start: line.start, end: Math.max(line.end, whole?.end ?? 0) };
}

/** Fixes that silence a finding: where it stands, then in the whole file. */
export function suppressionFixes(finding: Pick<Finding, 'rule' | 'start'>, parsed: ParsedSkill, t: Translate): Fix[] {
  const { rule } = finding;
  if (rule === NEVER_SUPPRESSED) return [];
  const { text } = parsed.document;
  const { eol, frontmatter } = parsed;
  const at = frontmatter.bodyStart;
  const lead = frontmatter.block && lineAt(text, at).start !== at ? eol : '';
  const inFile = { start: at, end: at, text: `${lead}<!-- skillgauge-disable-file ${rule} -->${eol}` };
  const here = localComment(finding, parsed);
  return [
    ...(here ? [{ title: t(`Ignore ${rule} here`, `在此处忽略 ${rule}`), safe: false, edits: [here] }] : []),
    { title: t(`Ignore ${rule} in this skill`, `在此技能中忽略 ${rule}`), safe: false, edits: [inFile] },
  ];
}

/** A comment placed so that it ends no list, table or paragraph. */
function localComment({ rule, start }: Pick<Finding, 'rule' | 'start'>, parsed: ParsedSkill): TextEdit | undefined {
  const { document, frontmatter, eol } = parsed;
  const { text } = document;
  const insert = (at: number, comment: string): TextEdit => ({ start: at, end: at, text: comment });
  const point = { start, end: start + 1 };
  if (start < frontmatter.bodyStart) {
    const [field] = overlapping(frontmatter.fields, point);
    return field && insert(lineAt(text, field.start).start, `# skillgauge-disable-next-line ${rule}${eol}`);
  }
  const [block] = overlapping(document.codeBlocks, point);
  if (block) {
    const line = lineAt(text, block.start);
    const margin = text.slice(line.start, block.start);
    return /^[\s>]*$/.test(margin)
      ? insert(line.start, `${margin}<!-- skillgauge-disable-next-line ${rule} -->${eol}`)
      : undefined;
  }
  const line = lineAt(text, start);
  const last = overlapping(document.passages, line).at(-1);
  if (!last) return undefined;
  const words = text.slice(line.start, Math.min(line.end, last.end));
  const at = line.start + words.replace(/[\\|]$/, '').trimEnd().length;
  const splitsCode = overlapping(document.codeSpans, { start: at, end: at + 1 }).some((span) => span.start < at);
  return splitsCode ? undefined : insert(at, ` <!-- skillgauge-disable-line ${rule} -->`);
}
