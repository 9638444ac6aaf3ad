import type { Passage, Sentence } from './document';
import { spanIn } from './wording';

const abbreviation = String.raw`\b(?:[eE]\.g|[iI]\.e|etc|vs|cf|approx|incl|No)|^\d{1,3}|\.`;
const latinStop = `(?<!${abbreviation})[.!?]["'”’)]{0,3} `;
const chineseStop = '[。！？][”’」』）]{0,3} ?';
const verdictMark = ' (?=[❌✅✗✓🚫⛔])';
const sentenceEnd = new RegExp(`${latinStop}|${chineseStop}|${verdictMark}`, 'gu');

/** A heading is one sentence, whatever its punctuation. */
export function sentencesOf(passage: Passage, breaks: number[]): Sentence[] {
  const stops = [...passage.prose.matchAll(sentenceEnd)].map((match) => match.index + match[0].length);
  const ends = passage.kind === 'heading' ? [] : [...stops, ...breaks].sort((a, b) => a - b);
  const sentences: Sentence[] = [];
  let from = 0;
  for (const end of [...ends, passage.text.length]) {
    const text = passage.text.slice(from, end).trimEnd();
    const to = from + text.length;
    if (text) {
      const { start, end } = spanIn(passage, from, to);
      const [prose, offsets] = [passage.prose.slice(from, to), passage.offsets.slice(from, to)];
      sentences.push({ start, end, text, prose, offsets, passage });
    }
    from = end;
  }
  return sentences;
}
