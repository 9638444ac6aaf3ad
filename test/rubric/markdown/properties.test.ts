import { readFileSync } from 'node:fs';
import fc from 'fast-check';
import { globSync } from 'tinyglobby';
import { expect, test } from 'vitest';
import { documentFrom, parseMarkdown } from '../../../rubric/markdown/parse';
import { numberFrom } from '../../../rubric/markdown/steps';
import { parseChunk, syntaxTrees } from '../../../rubric/markdown/syntax-tree';
import { corpus, hasCorpus } from '../../support/corpus';
import { fuzzing, markdown } from './generated';

/** Every part of the model, with the parts that it points to reduced to where they start. */
function flattened({ text, ...parts }) {
  const shallow = (value) => (Array.isArray(value) ? value.map(shallow).join() : (value?.start ?? value));
  return Object.values(parts).flatMap((list) => list.map((part) => Object.values(part).map(shallow).join('|')));
}

function expectChunksToChangeNothing(text) {
  const whole = documentFrom(text, 0, [{ start: 0, root: parseChunk(text) }]);
  expect(flattened(parseMarkdown(text))).toEqual(flattened(whole));
}

test('parsing by chunks equals parsing the whole', () => {
  fc.assert(fc.property(markdown, expectChunksToChangeNothing), fuzzing);
}, 0);

test.skipIf(!hasCorpus)('parsing by chunks equals parsing the whole, on real skills', () => {
  const files = globSync('skills/**/SKILL.md', { cwd: corpus, dot: true, absolute: true }).sort();
  for (const file of files.filter((_, index) => process.env.FUZZ_RUNS || index % 8 === 0)) {
    expectChunksToChangeNothing(readFileSync(file, 'utf8'));
  }
});

test('an edit parses only the chunk that it is in', () => {
  const chapter = (name) => `## ${name}\n\n${`Words of ${name}. `.repeat(40)}\n\n\`\`\`sh\n# no heading\n\`\`\`\n\n`;
  const before = syntaxTrees(['A', 'B', 'C'].map(chapter).join(''), 0);
  const after = syntaxTrees(['A', 'Bee', 'C'].map(chapter).join(''), 0);
  expect(after.map(({ root }, index) => root === before[index].root)).toEqual([true, false, true]);
});

test('every word and step number stands where the model says', () => {
  const property = (text) => {
    const { sentences, steps, codeSpans } = parseMarkdown(text);
    for (const { text: words, prose, offsets } of sentences) {
      expect([prose.length, offsets.length]).toEqual([words.length, words.length]);
      const typed = offsets.map((offset, index) => (/[\s`]/.test(words[index]) ? words[index] : text[offset]));
      expect(typed.join('')).toBe(words);
    }
    for (const { numberSpan, number, start, end } of steps) {
      expect(numberFrom(text.slice(numberSpan.start, numberSpan.end))).toBe(number);
      expect(start <= numberSpan.start && numberSpan.end <= end).toBe(true);
    }
    for (const { code, content } of codeSpans) expect(text.slice(content.start, content.end)).toBe(code);
  };
  fc.assert(fc.property(fc.oneof(markdown, fc.string({ unit: 'grapheme' })), property), fuzzing);
}, 0);
