import { describe, expect, test } from 'vitest';
import { parseMarkdown } from '../../../rubric/markdown/parse';
import { spanIn } from '../../../rubric/markdown/wording';

const typed = (text, { start, end }) => text.slice(start, end);

describe('sentences', () => {
  test.each([
    ['Read it. Then **write** it!', ['Read it.', 'Then write it!']],
    ['Use a tool, e.g. `jq`. Stop.', ['Use a tool, e.g. `jq`.', 'Stop.']],
    ['Run `a. b` now', ['Run `a. b` now']],
    ['Wrapped\r\n  line.', ['Wrapped line.']],
    ['> Quoted\n> and wrapped.', ['Quoted and wrapped.']],
    ['先读取\n文件。再汇总！', ['先读取文件。', '再汇总！']],
    ['**Input:** a file\n**Output:** a sum', ['Input: a file', 'Output: a sum']],
    ['See [the guide](a.md) and snake_case.', ['See the guide and snake_case.']],
    ['<rules>\nNever guess.\n</rules>', ['Never guess.']],
    ['- <rules>\n  Never guess.\n  1. <title>: its name', ['<rules> Never guess.', '<title>: its name']],
    ['> <summary> is one line.\n> Keep it.', ['<summary> is one line.', 'Keep it.']],
    ['<script> tags are banned.\n\nKeep it.', ['<script> tags are banned.', 'Keep it.']],
    ['<pre>\n\nKeep it.\n\n<pre>\nA sample.\n\n</pre>', ['<pre>', 'Keep it.']],
    ['<pre-check>\nKeep it.\n</pre-check>', ['Keep it.']],
    ['a___b \\__ _c_ __d__', ['a___b _ c d']],
    ['# One. Two', ['One. Two']],
    ['| a |\n|---|\n| b<br>c |', ['a', 'b', 'c']],
  ])('%j', (text, expected) => {
    expect(parseMarkdown(text).sentences.map((sentence) => sentence.text)).toEqual(expected);
  });

  test('code and addresses are blanked out of prose', () => {
    expect(parseMarkdown('Run `rm` at https://a.io now').sentences[0].prose).toBe('Run `__` at ____________ now');
  });

  test('words lead back to the source through markup, emoji and a line end', () => {
    const text = '🎉 Retry *as\r\nneeded*.';
    const [sentence] = parseMarkdown(text).sentences;
    const from = sentence.text.indexOf('as needed');
    expect(typed(text, spanIn(sentence, from, from + 9))).toBe('as\r\nneeded');
  });
});

describe('steps', () => {
  test.each([
    ['1. Read\n3) Sum', ['item 1 Read', 'item 3 Sum']],
    ['## Step 1: Read\n\n## 🚀 Phase 2b — Sum', ['heading step 1 Read', 'heading phase 2 b Sum']],
    ['## 第十二步：汇总\n\n## 步骤 3 读取', ['heading 步 12 汇总', 'heading 步骤 3 读取']],
    ['### 2.1 Read\n\n### 3、汇总', ['heading 2 .1 Read', 'heading 3 汇总']],
    ['流程：\r\n1、读取 `a`  \r\n2、汇总第\r\n1、2 列', ['paragraph 1 读取 `a`', 'paragraph 2 汇总第 1、2 列']],
    ['> 1、读取 `a\n> 2、b`\n> 3、汇总', ['paragraph 1 读取 `a 2、b`', 'paragraph 3 汇总']],
    ['**Step 1.** Read it. Then rest.', ['paragraph step 1 Read it']],
    ['Step 2 writes the report.\n\n## 2024 plans\n\n## 3D models\n\n```\n1. Code\n```', []],
  ])('%j', (text, expected) => {
    const described = parseMarkdown(text).steps.map(({ form, unit, number, suffix, title }) =>
      [form, unit, number, suffix, title].filter(Boolean).join(' '),
    );
    expect(described).toEqual(expected);
  });
});

test('a section holds its subsections, and a quoted heading divides nothing', () => {
  const text = '# T\n\n## A\n\n### B\n\n> # Q\n\nC\n-\n';
  const [, title, a, b, c, ...rest] = parseMarkdown(text).sections;
  expect([title.isTitle, a.isTitle, b.parent, c.parent, rest]).toEqual([true, false, a, title, []]);
  expect(typed(text, a)).toBe('## A\n\n### B\n\n> # Q\n\n');
});

test('code lines are without their fence and margin', () => {
  const text = '1. Run:\r\n\r\n   ```Bash\r\n   ls\r\n\r\n     pwd\r\n   ```\r\n';
  const [block] = parseMarkdown(text).codeBlocks;
  expect([block.language, ...block.lines.map((line) => typed(text, line))]).toEqual(['bash', 'ls', '', '  pwd']);
});

test('a link knows where its target is typed', () => {
  const text = '[a](<b c.md> "t") ![i](x.png) <https://a.io> [r][d]\n\n[d]: e.md\n';
  const targets = parseMarkdown(text).links.map(({ targetSpan }) => typed(text, targetSpan));
  expect(targets).toEqual(['b c.md', 'x.png', 'https://a.io', 'e.md']);
});

test.each([
  ['[a](b\\_c.md)', 'b_c.md'],
  ['[a](b&amp;c%20d.md)', 'b&c%20d.md'],
  ['[a [b] `]`](c.md)', 'c.md'],
  ['> [a](\r\n> b.md)', 'b.md'],
  ['> [a\\]:]:\n> <b c.md>', 'b c.md'],
  ['<img src="a b.png" alt="c">', 'a b.png'],
  ['<p><IMG data-src="x"\n  src=a.png></p>', 'a.png'],
  ["See <img src='a.png'/>, not `<img src='b.png'>`. <!-- <img src='c.png'> -->", 'a.png'],
  ['<a@b.io>', 'mailto:a@b.io'],
])('the target of %j is %j', (text, target) => {
  expect(parseMarkdown(text).links).toMatchObject([{ target }]);
});

test('a row has the cells that are typed, empty ones too', () => {
  const [{ header, rows }] = parseMarkdown('> a | b\r\n> --|-- \r\n> | | `c\\|d` | e |\r\n> f').tables;
  const words = [header, ...rows.map(({ cells }) => cells)].map((cells) => cells.map(({ text }) => text));
  expect(words).toEqual([['a', 'b'], ['', '`c\\|d`', 'e'], ['f']]);
});

test('comments are read, and are no part of any sentence', () => {
  const document = parseMarkdown('<!-- one -->\n\nWords <!-- two --> here.');
  expect(document.comments.map(({ text }) => text)).toEqual(['one', 'two']);
  expect(document.sentences.map(({ text }) => text)).toEqual(['Words here.']);
});

test.each(['>', '> ', '- ', '1. ', '> - ', '[', '![', '[a](', '[a][', '*a ', '*', '_a *', '<a href="', '>#\nb\n'])(
  '20,000 of %j neither overflow the stack nor hide what follows',
  (unit) => {
    const { sections } = parseMarkdown(
      `${unit.repeat(20_000)}x${']'.repeat(20_000)}${'*'.repeat(20_000)}\n\n# After\n`,
    );
    expect(sections.at(-1).title).toBe('After');
  },
);

test('images inside one another do not overflow the stack', () => {
  expect(parseMarkdown(`${'!['.repeat(30_000)}a${'](b)'.repeat(30_000)}`).links).toMatchObject([{ target: 'b' }]);
});
