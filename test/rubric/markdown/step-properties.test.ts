import fc from 'fast-check';
import { expect, test } from 'vitest';
import { parseMarkdown } from '../../../rubric/markdown/parse';
import { fuzzing, markdown } from './generated';

const HAN = ['', ...'一二三四五六七八九'];
const inChinese = (number: number) =>
  number < 10 ? HAN[number] : `${number < 20 ? '' : HAN[Math.floor(number / 10)]}十${HAN[number % 10]}`;

const WAYS: [form: string, write: (number: number, title: string) => string][] = [
  ['item', (number, title) => `${number}. ${title}`],
  ['item', (number, title) => `${number}) **${title}**`],
  ['item', (number, title) => `> ${number}. ${title}`],
  ['heading', (number, title) => `## Step ${number}: ${title}`],
  ['heading', (number, title) => `### 🎉 ${number}. ${title}`],
  ['heading', (number, title) => `Phase ${number} — ${title}\n---`],
  ['heading', (number, title) => `## 第${inChinese(number)}步：${title}`],
  ['paragraph', (number, title) => `**Step ${number}:** ${title}`],
  ['paragraph', (number, title) => `- 步骤 ${number}：${title}`],
];

/** What looks like a step and is none. */
const DECOYS = [
  'Step 2 writes the report.',
  '```\n1. Code\n## Step 4: Code\n```',
  '<!--\n1. Hidden\n-->',
  '| Step 1: Cell |\n|---|\n| 2. Cell |',
  'It takes 3.5 hours.',
];

test('steps are read as they were written, whatever lies between them', () => {
  const step = fc.record({
    way: fc.constantFrom(...WAYS),
    number: fc.integer({ min: 1, max: 99 }),
    title: fc.constantFrom('Read the file', '汇总发票', 'Sum 2 columns 🎉'),
    after: fc.subarray(DECOYS),
  });
  const property = fc.property(fc.array(step, { maxLength: 8 }), fc.constantFrom('\n', '\r\n'), (written, eol) => {
    const blocks = written.flatMap(({ way: [, write], number, title, after }) => [write(number, title), ...after]);
    const { steps } = parseMarkdown(blocks.join('\n\n').replaceAll('\n', eol));
    expect(steps.map(({ form, number, title }) => [form, number, title])).toEqual(
      written.map(({ way: [form], number, title }) => [form, number, title]),
    );
  });
  fc.assert(property, fuzzing);
}, 0);

test('in any text, a step lies inside what owns it', () => {
  const property = fc.property(markdown, (text) => {
    for (const { start, end, owner } of parseMarkdown(text).steps) {
      expect([owner.start <= start, start < end, end <= owner.end]).toEqual([true, true, true]);
    }
  });
  fc.assert(property, fuzzing);
}, 0);
