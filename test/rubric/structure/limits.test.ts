import { expect, test } from 'vitest';
import { fixAll } from '../../../rubric/fix';
import { lint } from '../../../rubric/lint';
import { HEADER } from '../instructions/marked';
import { skillWith } from './skill';

const DEEP = 20_000;
const aliases = [...'bcdefghij'].map((name, index) => `${name}: &${name} [${Array(9).fill(`*${'abcdefghi'[index]}`)}]`);
const decoded = (...parts) => Buffer.concat(parts.map((part) => Buffer.from(part))).toString();
const utf16 = () => Buffer.from(`\uFEFF${HEADER}正文`, 'utf16le');

test.each([
  ['40 MB', () => HEADER + 'word '.repeat(8e6), 'file-limits', '512 KB'],
  ['600 KB in 200,000 characters', () => HEADER + '字'.repeat(2e5), 'file-limits', '512 KB'],
  ['20,000 items', () => HEADER + '- a\n'.repeat(DEEP), 'file-limits', '10000 lines'],
  ['nested quotes', () => `${HEADER}${'> '.repeat(DEEP)}a`, 'file-limits', 'nested'],
  ['nested lists', () => `${HEADER}${'- 1. '.repeat(DEEP)}a`, 'file-limits', 'nested'],
  [
    'indented lists',
    () => HEADER + Array.from({ length: 300 }, (_, depth) => `${'  '.repeat(depth)}- a\n`).join(''),
    'file-limits',
    'nested',
  ],
  ['nested brackets', () => `${HEADER}${'['.repeat(DEEP)}a${']'.repeat(DEEP)}`, 'file-limits', 'nested'],
  ['brackets in the header', () => `---\na: ${'['.repeat(DEEP)}\n---\n`, 'file-limits', 'nested'],
  ['a run of emphasis marks', () => `${HEADER}${'*'.repeat(DEEP)}a${'*'.repeat(DEEP)}`, 'file-limits', 'nested'],
  ['nested emphasis', () => `${HEADER}${'*a _b '.repeat(DEEP)}`, 'file-limits', 'nested'],
  ['aliases that multiply', () => `---\na: &a [x]\n${aliases.join('\n')}\n---\n`, 'frontmatter-limits', 'aliases'],
  ['a huge header', () => `---\na: ${'b'.repeat(40_000)}\n---\n`, 'frontmatter-limits', 'longer than'],
  ['binary data', () => decoded([0x89, 0x50, 0x4e, 0x47, 0, 0, 0, 13]), 'file-encoding', 'binary'],
  ['UTF-16 LE', () => decoded(utf16()), 'file-encoding', 'UTF-16'],
  ['UTF-16 BE', () => decoded(utf16().swap16()), 'file-encoding', 'UTF-16'],
  ['GBK', () => decoded(HEADER, Buffer.from('bbe3d7dcb7a2c6b1'.repeat(9), 'hex')), 'file-encoding', 'GBK'],
])('%s is one finding that names the cause', (_, text, rule, cause) => {
  const { findings, score, parsed } = lint(skillWith(text()));
  expect(findings).toMatchObject([{ rule, severity: 'error', message: expect.stringContaining(cause) }]);
  expect([score.points, parsed]).toEqual([0, undefined]);
});

test('a guard that is turned off still keeps the file from the parser', () => {
  const { findings, parsed } = lint(skillWith('>'.repeat(DEEP)), { rules: { 'file-limits': 'off' } });
  expect([findings, parsed]).toEqual([[], undefined]);
});

test('a long paragraph of closed marks is within the limits', () => {
  expect(lint(skillWith(HEADER + '**a** [b] _c_ **"d"** **e:** snake_case '.repeat(1100))).parsed).toBeDefined();
});

test('a run of underscores inside a word may fill the file', () => {
  const word = `a${'_'.repeat(500_000)}b`;
  expect(lint(skillWith(HEADER + word)).parsed.document.passages.map(({ text }) => text.length)).toEqual([word.length]);
});

test('a file with bytes that are not UTF-8 is never rewritten', () => {
  const text = decoded(`\n${HEADER}Caf`, [0xe9], ' prices.');
  const fixed = fixAll(skillWith(text));
  expect(fixed.text).toBe(text);
  expect(fixed.result.findings.map(({ rule }) => rule)).toEqual(['frontmatter-fence', 'damaged-text']);
});
