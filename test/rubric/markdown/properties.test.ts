import fc from 'fast-check';
import { remark } from 'remark';
import { expect, test } from 'vitest';
import { parseMarkdown } from '../../../rubric/markdown/parse';
import { numberFrom } from '../../../rubric/markdown/steps';
import { fuzzing, markdown } from './generated';

test('line ends change nothing that the model holds', () => {
  const typed = ({ text, ...parts }) =>
    Object.values(parts)
      .flatMap((list) => list.flatMap((part) => [part, ...(part.lines ?? [])]))
      .map(({ start, end, prose }) => [text.slice(start, end).replace(/\r\n?/g, '\n'), prose]);
  const property = (text) => {
    const [lf, ...others] = ['\n', '\r\n', '\r'].map((eol) => typed(parseMarkdown(text.replace(/\r?\n/g, eol))));
    expect(others).toEqual([lf, lf]);
  };
  fc.assert(fc.property(markdown, property), fuzzing);
}, 0);

test("links and code are those of remark's own tree", () => {
  const descendants = (node) => [node, ...(node.children ?? []).flatMap(descendants)];
  const marks = [
    '[',
    ']',
    '![',
    '](b)',
    '](<b c>)',
    '(',
    ')',
    '`',
    '``',
    '\\',
    '<',
    '>',
    '<i>',
    '<!--',
    '-->',
    ' ',
    'a',
  ];
  const property = (written) => {
    const text = `a${written}`;
    const tokens = descendants(remark.parse(text));
    const { links, codeSpans } = parseMarkdown(text);
    expect(links.map(({ target }) => target)).toEqual(tokens.flatMap(({ url }) => url ?? []));
    const code = tokens.filter(({ type }) => type === 'inlineCode').map(({ value }) => value.trim());
    expect(codeSpans.map((span) => span.code.trim())).toEqual(code);
  };
  fc.assert(fc.property(fc.string({ unit: fc.constantFrom(...marks), maxLength: 20, size: 'max' }), property), fuzzing);
}, 0);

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
