import type { TextEdit } from '../finding';
import type { MarkdownDocument, Section } from '../markdown/document';
import { ancestry } from '../markdown/lookup';
import type { ParsedSkill } from '../parsed-skill';
import type { Span } from '../span';
import { type CueName, has } from '../words/cues';
import { blankSpansIn } from './blanks';

/** An edit whose blanks become tab stops. */
export function templateEdit({ start, end }: Span, text: string): TextEdit {
  return { start, end, text, blanks: blankSpansIn(text) };
}

export function asCode(text: string): string {
  return text.includes('`') ? `\`\` ${text} \`\`` : `\`${text}\``;
}

/** A fence that is never closed would swallow what comes after it. Closing it at the end changes nothing else. */
function closingFence({ text, codeBlocks }: MarkdownDocument, offset: number): string[] {
  const last = codeBlocks.at(-1);
  if (!last || last.item || last.quoted || last.end < offset || last.start >= offset) return [];
  const [opening = '', marks] = /^(`{3,}|~{3,}).*/.exec(text.slice(last.start, last.end)) ?? [];
  const rest = text.slice(last.lines.at(-1)?.end ?? last.start + opening.length, last.end);
  return marks && !rest.includes(marks) ? [marks] : [];
}

/** Puts lines after the last words before `offset`, with an empty line on either side. */
function blockBefore(offset: number, lines: string[], { document, eol }: ParsedSkill): TextEdit {
  const { text } = document;
  const wordsEnd = text.slice(0, offset).trimEnd().length;
  const gap = text.slice(wordsEnd, offset);
  const at = wordsEnd + gap.search(/[\r\n]|$/);
  const lineEnds = gap.match(/\r\n?|\n/g)?.length ?? 0;
  const after = eol.repeat(Math.max(0, (offset < text.length ? 2 : 1) - lineEnds));
  return templateEdit({ start: at, end: at }, ['', ...closingFence(document, offset), '', ...lines].join(eol) + after);
}

interface NewSection {
  title: string;
  lines: string[];
  /** A heading of this kind that the author has already written is used in place of a new one. */
  kind: CueName;
  /** It follows the chapter that holds this offset. */
  after: number;
}

/** Adds a section at the level of the skill's own chapters. */
export function sectionEdit({ title, lines, kind, after }: NewSection, skill: ParsedSkill): TextEdit {
  const { sections, text } = skill.document;
  const isPart = (section: Section): boolean => section.heading !== undefined && !section.isTitle;
  const own = sections.findLast((section) => isPart(section) && has(kind, section.title));
  if (own) return blockBefore(own.end, lines, skill);
  const innermost = sections.findLast(({ start }) => start < after);
  const chapter = (innermost ? ancestry(innermost) : []).findLast(isPart);
  const next = sections.find((section) => isPart(section) && section.start >= after);
  const depth = (chapter ?? next)?.depth ?? 2;
  return blockBefore(
    chapter?.end ?? next?.start ?? text.length,
    [`${'#'.repeat(depth)} ${title}`, '', ...lines],
    skill,
  );
}
