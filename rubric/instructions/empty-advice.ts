import type { Passage, Sentence } from '../markdown/document';
import { memoize } from '../memoize';
import { has, without } from '../words/cues';

const MAX_LENGTH = 200;

/** The words of a text that could be about one skill and not another. Chinese has no word breaks, so it gives pairs. */
export const contentWords = memoize(50_000, (text): readonly string[] => {
  const rest = without('generic', text);
  const pairs = [...rest.matchAll(/[\u4e00-\u9fff]{2,}/g)].flatMap(([run]) =>
    Array.from(run.slice(1), (_, at) => run.slice(at, at + 2)),
  );
  return [...(rest.match(/[a-z][a-z_]{2,}|\d+/g) ?? []), ...pairs];
});

/** Whether words name no object, tool or value, and yet sound like advice: "If anything goes wrong, retry". */
function isPlatitude(text: string): boolean {
  return text.length < MAX_LENGTH && !/[`"“]/.test(text) && has('platitude', text) && contentWords(text).length === 0;
}

/** "If it fails, retry" is about the step that holds it, and "Don't make that mistake" about the sentence before. */
function takesSubjectFromContext({ text, passage }: Sentence): boolean {
  const { item, sentences, next } = passage;
  if (/[:：]$/.test(text) && next) return true;
  const isBesideSubject = sentences.some((other) => contentWords(other.text).length > 0);
  const isInStep = item?.list.ordered === true || item?.list.item !== undefined;
  return has('backReference', text) || ((isBesideSubject || isInStep) && !has('anything', text));
}

/** Whether a sentence, or the table row that holds it, would fit any skill. */
export function isEmptyAdvice(sentence: Sentence): boolean {
  const { row, kind } = sentence.passage;
  if (row) return isPlatitude(row.cells.map(({ text }) => text).join(', '));
  return kind === 'paragraph' && isPlatitude(sentence.text) && !takesSubjectFromContext(sentence);
}

export function isAllEmptyAdvice({ sentences }: Passage): boolean {
  return sentences.length > 0 && sentences.every(isEmptyAdvice);
}
