import type { Passage, Sentence } from './document';
import { spanIn } from './wording';

const abbreviation = String.raw`\b(?:[eE]\.g|[iI]\.e|etc|vs|cf|approx|incl|No)|^\d{1,3}|\.`;
const latinStop = `[.!?](?<!(?:${abbreviation}).)["'”’)]{0,3} `;
const chineseStop = '[。！？][”’」』）]{0,3} ?';
const verdictMark = ' (?=[❌✅✗✓🚫⛔])';
const sentenceEnd = new RegExp(`${latinStop}|${chineseStop}|${verdictMark}`, 'gu');

function stopsIn(prose: string): number[] {
  const stops: number[] = [];
  while (sentenceEnd.test(prose)) stops.push(sentenceEnd.lastIndex);
  return stops;
}

/** A heading is one sentence, whatever its punctuation. */
export function sentencesOf(passage: Passage, breaks: number[]): Sentence[] {
  const ends = passage.kind === 'heading' ? [] : stopsIn(passage.prose).concat(breaks);
  if (breaks.length > 0) ends.sort((a, b) => a - b);
  ends.push(passage.text.length);
  const sentences: Sentence[] = [];
  let from = 0;
  for (const end of ends) {
    const text = passage.text.slice(from, end).trimEnd();
    const to = from + text.length;
    if (text) {
      const { start, end } = spanIn(passage, from, to);
      const offsets = text.length === passage.text.length ? passage.offsets : passage.offsets.slice(from, to);
      sentences.push({ start, end, text, prose: passage.prose.slice(from, to), offsets, passage });
    }
    from = end;
  }
  return sentences;
}
