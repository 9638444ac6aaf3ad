import { isQuotedAt } from '../../rubric/instructions/quotation';
import { linesOf } from '../../rubric/lines';
import type { Span } from '../../rubric/span';
import type { SkillSummary } from '../skill-summary';
import { CONDITION, FOR_PURPOSE, HAND_OVER, NOT_A_USE, OCCASION, ORDER, POINTER_HEADING, SKILL_WORD } from './cues';

/** A place where a skill says that it uses another. */
export interface Mention extends Span {
  name: string;
  /** From the skill's folder, where the text gives a path. */
  path?: string;
  /** A `guess` reads like a skill's name, and counts only where there is such a skill. */
  form: 'declared' | 'path' | 'named' | 'guess';
  /** Whether it is used only in some circumstances. A cycle through such a use is not a fault. */
  conditional: boolean;
}

/** All that the graph of uses needs from a skill's text. */
export interface Outline {
  name: string;
  mentions: Mention[];
}

const MAX_MENTIONS = 200;
const SENTENCE_REACH = 300;
const BEFORE_MARKS = 5;

const NAME = String.raw`[a-z0-9\p{Script=Han}][\w\p{Script=Han}-]{0,63}`;
const ASCII_NAME = String.raw`[a-z0-9][\w-]{0,63}`;
const PLUGIN = String.raw`[a-z][\w-]{0,63}:`;
const GAP = String.raw`[*\s]{0,8}`;
const MARKED = String.raw`[\x60*"“「\[]{1,3}(?<sign>[/$]|${PLUGIN})?(?<marked>${NAME})[\x60*"”」\]]{1,3}`;
const BARE = String.raw`(?<bareSign>[/$]|${PLUGIN})?(?<![\w-])(?<bare>${ASCII_NAME})(?![\w/-]|\.\w)`;
const NAMED = new RegExp(
  `${ORDER}${GAP}(?:(?:the|(?<any>an?))\\s+)?(?<before>${SKILL_WORD}[:：]?\\s{0,8})?(?:${MARKED}|${BARE})(?<after>\\s{0,8}${SKILL_WORD})?`,
  'gidu',
);
const PATH = new RegExp(String.raw`(?<![\w./])(?:\.\./){1,4}(?:[\w.-]{1,64}/){0,3}(?<name>${NAME})/SKILL\.md`, 'gidu');
const ANY_ORDER = new RegExp(ORDER, 'i');
const SENTENCE_END = /(?<!\be\.g|\d)[.!?]\s|[。！？]|\n[ \t]*(?:\n|(?=[-*+>#|]|\d+[.)]))/;

/** The body with all that gives no orders blanked out: code blocks, comments, tables and lists of related skills. */
function ordersIn({ text, frontmatter }: SkillSummary): string {
  let orders = ' '.repeat(frontmatter.bodyStart);
  let fence = '';
  let pointerDepth = 0;
  for (const { start, end } of linesOf(text, { start: frontmatter.bodyStart, end: text.length })) {
    const line = text.slice(start, end);
    const marks = /^[\s>]*(`{3,}|~{3,})/.exec(line)?.[1];
    const depth = fence ? 0 : (/^#{1,6}(?= )/.exec(line)?.[0].length ?? 0);
    if (marks?.startsWith(fence)) fence = fence ? '' : marks;
    if (depth > 0 && (pointerDepth === 0 || depth <= pointerDepth)) {
      pointerDepth = depth > 1 && POINTER_HEADING.test(line) ? depth : 0;
    }
    const isSilent = fence || marks || depth || pointerDepth || /^\s*(?:\||<!--)/.test(line);
    // Padding goes before the line feed, so that CRLF keeps every offset.
    orders += `${' '.repeat(Math.max(0, start - orders.length - 1))}${start > orders.length ? '\n' : ''}`;
    orders += isSilent ? ' '.repeat(line.length) : line;
  }
  return orders;
}

function sentenceAround(orders: string, { start, end }: Span): { lead: string; rest: string; whole: string } {
  const lead =
    orders
      .slice(Math.max(0, start - SENTENCE_REACH), start)
      .split(SENTENCE_END)
      .at(-1) ?? '';
  const rest = orders.slice(end, end + SENTENCE_REACH).split(SENTENCE_END)[0] ?? '';
  return { lead, rest, whole: `${lead} ${rest}` };
}

type Candidate = Omit<Mention, 'conditional'>;

function byName(match: RegExpExecArray): Candidate[] {
  const { marked, bare, sign, bareSign, before, after, any } = match.groups ?? {};
  const [start = 0, end = 0] = match.indices?.groups?.[marked ? 'marked' : 'bare'] ?? [];
  const isCalledSkill = Boolean(before ?? after);
  if (!isCalledSkill && !(sign ?? bareSign)) return [];
  // A skill with a plugin's prefix is installed with that plugin, which we cannot see.
  const isSure = marked && isCalledSkill && !any && !sign?.endsWith(':') && marked === marked.toLowerCase();
  return [{ name: marked ?? bare ?? '', form: isSure ? 'named' : 'guess', start, end }];
}

function byPath(match: RegExpExecArray): Candidate {
  const [path] = match;
  return { name: match.groups?.name ?? '', path, form: 'path', start: match.index, end: match.index + path.length };
}

/** Reads `metadata.uses`: a list, or names separated by spaces or commas, since the specification allows only text there. */
function declared({ text, frontmatter }: SkillSummary): Mention[] {
  const field = frontmatter.field('metadata');
  const uses = [(field?.value as { uses?: unknown } | null | undefined)?.uses].flat();
  if (!field) return [];
  const source = text.slice(field.start, field.end);
  const from = Math.max(0, source.search(/\buses\W?\s*:/));
  const words = [...source.slice(from).matchAll(/[^\s,，、[\]{}"']+/g)].slice(1);
  return uses
    .flatMap((value) => (typeof value === 'string' ? value.split(/[\s,，、]+/).filter(Boolean) : []))
    .slice(0, MAX_MENTIONS)
    .map((name) => {
      const word = words.find(([written]) => written === name);
      const start = field.start + from + (word?.index ?? 0);
      return { name, form: 'declared', conditional: false, start, end: start + (word ? name : 'uses').length };
    });
}

/** Finds the mentions of other skills, in the order of the text. */
export function mentionsIn(summary: SkillSummary): Mention[] {
  const orders = ordersIn(summary);
  const candidates = [...[...orders.matchAll(NAMED)].flatMap(byName), ...[...orders.matchAll(PATH)].map(byPath)];
  const written = candidates.slice(0, MAX_MENTIONS).flatMap((candidate) => {
    const { lead, rest, whole } = sentenceAround(orders, candidate);
    if (!ANY_ORDER.test(lead) || NOT_A_USE.test(whole) || HAND_OVER.test(lead)) return [];
    // Skip a mention inside a quoted message to the user. Quotation marks around the name alone are closer than this.
    if (candidate.form !== 'path' && isQuotedAt(orders, candidate.start - BEFORE_MARKS)) return [];
    const before = orders.slice(Math.max(0, candidate.start - SENTENCE_REACH), candidate.start);
    return [{ ...candidate, conditional: CONDITION.test(whole) || OCCASION.test(before) || FOR_PURPOSE.test(rest) }];
  });
  return [...declared(summary), ...written.sort((a, b) => a.start - b.start)];
}

export function outlineOf(summary: SkillSummary): Outline {
  return { name: summary.name, mentions: mentionsIn(summary) };
}
