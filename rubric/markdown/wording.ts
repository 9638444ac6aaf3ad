import type { Span } from '../span';
import type { Wording } from './document';

/** A stretch of source that a reader sees: ordinary words, or the inside of a code span. */
export interface Run extends Span {
  kind: 'words' | 'code' | 'break';
}

/** Where `wording.text.slice(from, to)` stands in the source. */
export function spanIn(wording: Wording, from: number, to: number): Span {
  const start = wording.offsets[from] ?? wording.end;
  return { start, end: Math.max(start, (wording.offsets[to - 1] ?? wording.end - 1) + 1) };
}

const unspaced = /[\u2e80-\u9fff\uff00-\uffef]/;
const gap = /[ \t\u00a0\u3000]*(?:\r\n?|\n)[\s>]*|[ \t\u00a0\u3000]{2,}|[\t\u00a0\u3000]/;
const boldLabel = /\*\*(?=[^*\s][^*]{0,40}(?:\*\*[:：]|[:：]\*\*))/;
/** Tried once for a run: from each of its marks, a long one inside a word would take quadratic time. */
const closingUnderscores = /(?<![^\\]_)_+(?!\w)/;
const emphasis = new RegExp(String.raw`\*+|(?<![\w\u2e80-\u9fff])_+|${closingUnderscores.source}`);
const escapeMark = /\\(?=[!-/:-@[-`{-~])/;
const markup = new RegExp(`(${gap.source})|(${boldLabel.source})|${emphasis.source}|(${escapeMark.source}.)`, 'g');
const lineBreak = /(?:\r\n?|\n)[\s>]*/g;
const address = /\bhttps?:\/\/[^\s<>()\u2e80-\uffff]*[\w/]/g;

/** Joins runs into one line of words. `breaks` are the indexes where the layout starts a new sentence. */
export function readRuns(source: string, span: Span, runs: Run[]): Wording & { breaks: number[] } {
  let text = '';
  let prose = '';
  let last = ' ';
  const offsets: number[] = [];
  const breaks: number[] = [];

  function add(piece: string, at: number, shown: string = piece): void {
    if (!piece) return;
    text += piece;
    prose += shown;
    last = piece.slice(-1);
    for (let offset = at, end = at + piece.length; offset < end; offset++) offsets.push(offset);
  }

  function addPlain(piece: string, at: number): void {
    if (last === ' ' && piece.startsWith(' ')) add(piece.slice(1), at + 1);
    else add(piece, at);
  }

  function addWords({ start, end }: Run): void {
    const words = source.slice(start, end);
    let done = 0;
    markup.lastIndex = 0;
    for (let match = markup.exec(words); match; match = markup.exec(words)) {
      addPlain(words.slice(done, match.index), start + done);
      done = match.index + match[0].length;
      const at = start + match.index;
      // Chinese is wrapped anywhere, and has no spaces between its words.
      if (match[1] && !(unspaced.test(last) && unspaced.test(source[start + done] ?? ''))) addPlain(' ', at);
      if (match[2]) breaks.push(offsets.length);
      if (match[3]) add(match[3].slice(1), at + 1);
    }
    addPlain(words.slice(done), start + done);
  }

  function addCode({ start, end }: Run): void {
    const code = source.slice(start, end);
    const addMasked = (piece: string, at: number): void => add(piece, at, '_'.repeat(piece.length));
    let done = 0;
    add('`', start - 1);
    for (let match = lineBreak.exec(code); match; match = lineBreak.exec(code)) {
      addMasked(`${code.slice(done, match.index)} `, start + done);
      done = match.index + match[0].length;
    }
    addMasked(code.slice(done), start + done);
    add('`', end);
  }

  for (const run of runs) {
    if (run.kind === 'words') addWords(run);
    else if (run.kind === 'code') addCode(run);
    else {
      addPlain(' ', run.start);
      breaks.push(offsets.length);
    }
  }
  if (last === ' ') offsets.pop();
  text = text.slice(0, offsets.length);
  prose = prose.slice(0, offsets.length);
  if (prose.includes('://')) prose = prose.replace(address, (url) => '_'.repeat(url.length));
  return { start: span.start, end: span.end, text, prose, offsets, breaks };
}
