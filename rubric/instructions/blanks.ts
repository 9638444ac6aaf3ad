import type { Language } from '../language';
import type { CodeBlock, MarkdownDocument, Passage, Sentence } from '../markdown/document';
import { overlapping } from '../markdown/lookup';
import { spanIn } from '../markdown/wording';
import type { Span } from '../span';
import { cueSource } from '../words/cues';
import { once } from './once';

/** A place in a template that the author has yet to fill in: `[TODO: what to write]`. */
export interface Blank extends Span {
  hint: string;
  sentence: Sentence;
  passage: Passage;
}

const blankPattern = new RegExp(String.raw`\[${cueSource('blank')}[:：] ?([^[\]]{0,300})\]`, 'gi');

export function blank(hint: string, language: Language): string {
  return language === 'zh' ? `[待填：${hint}]` : `[TODO: ${hint}]`;
}

export function blankSpansIn(text: string): Span[] {
  return [...text.matchAll(blankPattern)].map(({ index, 0: match }) => ({ start: index, end: index + match.length }));
}

export const blanksOf = once(({ passages }: MarkdownDocument): Blank[] =>
  passages
    .filter(({ prose }) => prose.includes('['))
    .flatMap((passage) =>
      [...passage.prose.matchAll(blankPattern)].flatMap(({ index, 0: match, 1: hint = '' }) => {
        const end = index + match.length;
        const span = spanIn(passage, index, end);
        const [sentence] = overlapping(passage.sentences, span);
        return sentence ? { ...span, hint: passage.text.slice(end - 1 - hint.length, end - 1), sentence, passage } : [];
      }),
    ),
);

export function isHeaderCell({ row }: Passage): boolean {
  return row !== undefined && row.cells === row.table.header;
}

/** The passages that can earn points: a row or paragraph that holds a blank cannot, nor can a table's header. */
export const writtenPassages = once((document: MarkdownDocument): Passage[] => {
  const unfinished = new Set(blanksOf(document).map(({ passage }) => passage.row ?? passage));
  return document.passages.filter((passage) => !unfinished.has(passage.row ?? passage) && !isHeaderCell(passage));
});

/** The code blocks that can earn points: those of a section that holds a blank cannot. */
export const writtenCodeBlocks = once((document: MarkdownDocument): CodeBlock[] => {
  const unfinished = new Set(blanksOf(document).map(({ passage }) => passage.section));
  return document.codeBlocks.filter(({ section }) => !unfinished.has(section));
});
