import { describe, expect, test } from 'vitest';
import { fixAll } from '../../../rubric/fix';
import { readFrontmatter } from '../../../rubric/frontmatter/frontmatter';
import { javaScriptReading } from '../../../rubric/frontmatter/javascript-reading';
import { applyEdits } from '../../../rubric/text-edits';
import { findingsIn, STRUCTURE_ONLY, skillWith } from './skill';

const N = 'name: example';
const D = 'description: Totals invoices.';
const header = (...lines) => `---\n${lines.join('\n')}\n---\nBody.\n`;
const described = (value) => header(N, `description: ${value}`);
const SOUND = header(N, D);
const summary = (text, setting) =>
  findingsIn(text, setting).map(({ rule, severity }) => `${severity} ${rule.replace('frontmatter-', '')}`);
const fixedFully = (text) => fixAll(skillWith(text), { rules: STRUCTURE_ONLY }).text;

describe.each([
  ['LF', (text) => text],
  ['CRLF', (text) => text.replaceAll('\n', '\r\n')],
])('with %s', (_, ended) => {
  test.each([
    SOUND,
    SOUND.replaceAll('---', '---  '),
    described('>-\n  Use when: asked # really\n  twice.'),
    described('|\n  Totals.\n\n  # Heading\n  More.'),
    described('Totals invoices\n  over two lines.'),
    described('Totals C# and https://example.com/a#b at 10:30.'),
    described('Totals invoices. # shorten this'),
    described('"Line one.\\nLine \\"two\\"."'),
    described('"Totals.\\nExamples.\\nMore."'),
    described('汇总发票：当用户说“对账”时使用。'),
    described('😀'.repeat(1024)),
    header('# A comment', '', `${N} # as the folder`, `"description": 'It''s fine.'`),
    header('{name: example, description: Totals.}'),
    header(N, 'description: &text Totals.', 'compatibility: *text'),
    header(N, D, 'license: MIT', 'allowed-tools: Bash(git:*) Read', 'metadata:', '  version: 1.2.0', '  count: 3'),
    header(N, D, 'metadata:', '  openclaw:', '    requires: {bins: [jq]}'),
    `${SOUND}\n---\nname: sample\n---\n`,
  ])('%j is sound', (text) => expect(summary(ended(text))).toEqual([]));

  test.each([
    [`\uFEFF${SOUND}`, 'error byte-order-mark', SOUND],
    [`\n\n${SOUND}`, 'error fence', SOUND],
    [` ${SOUND}`, 'error fence', SOUND],
    [`\u200B${SOUND}`, 'error fence', SOUND],
    [`<!-- MIT -->\n${SOUND}`, 'error fence', SOUND.replace('Body', '\n<!-- MIT -->\nBody')],
    [SOUND.replace('---', '----'), 'error fence', SOUND],
    [SOUND.replace('---', '—'), 'error fence', SOUND],
    [SOUND.replace('---', '---yaml'), 'error fence', SOUND],
    [SOUND.replace('\n---', '\n...'), 'error fence', SOUND],
    [SOUND.replace('\n---', '\n  ---'), 'error fence', SOUND],
    [SOUND.replace('\n---', '---'), 'error fence', SOUND],
    [header('nmae: example', D), 'error misspelt-key', SOUND],
    [described('Use when: bug #42 is open'), 'error syntax', described('"Use when: bug #42 is open"')],
    [described('[totals] # note'), 'error changed-value', described('"[totals]" # note')],
    [described('&more totals. # note'), 'warning changed-value', described('"&more totals." # note')],
    [header('name:example # note', D), 'error syntax', header(`${N} # note`, D)],
    [described('Use when: asked'), 'error syntax', described('"Use when: asked"')],
    [described('Use when:'), 'error syntax', described('"Use when:"')],
    [described('Say "sum": now'), 'error syntax', described(`'Say "sum": now'`)],
    [described('Totals.\n  Use when: asked'), 'error syntax', described('>-\n  Totals.\n  Use when: asked')],
    [described('Totals\nall invoices.'), 'error syntax', described('>-\n  Totals\n  all invoices.')],
    [described('"Totals\nall \\u00e9"'), 'error syntax', described('"Totals\n  all \\u00e9"')],
    [header(N, D, 'metadata: {\n"a": "b"\n}'), 'error syntax', header(N, D, 'metadata: {\n  "a": "b"\n  }')],
    [described('"Sum" or "total"'), 'error syntax', described(`'"Sum" or "total"'`)],
    [described('"Say "sum" now"'), 'error syntax', described(`'Say "sum" now'`)],
    [described("'It's a sum'"), 'error syntax', described(`"It's a sum"`)],
    [described('"Totals'), 'error syntax', described('"Totals"')],
    [described('"Reads C:\\data"'), 'error syntax', described("'Reads C:\\data'")],
    [described('`total` sums'), 'error syntax', described('"`total` sums"')],
    [described('**Totals** it'), 'error syntax', described('"**Totals** it"')],
    [described('!important sums'), 'error syntax', described('"!important sums"')],
    [described('[Beta] Totals'), 'error syntax', described('"[Beta] Totals"')],
    [described('Totals\x1b invoices.'), 'error syntax', SOUND],
    [header(N, 'description：Totals invoices.'), 'error syntax', SOUND],
    [header('name:example', D), 'error syntax', SOUND],
    [header('name:\u00A0example', D), 'error syntax', SOUND],
    [header(N, ` ${D}`), 'error syntax', SOUND],
    [header(N, D, 'metadata:', '\ta: b'), 'error syntax', header(N, D, 'metadata:', '  a: b')],
    [header(N, D, 'metadata:', '  a: b: c'), 'error syntax', header(N, D, 'metadata:', '  a: "b: c"')],
    [header(N, D, D), 'error duplicate-key', SOUND],
    [header(N, D.replace('description', 'descripton')), 'error misspelt-key', SOUND],
    [header('Name: example', D), 'error misspelt-key', SOUND],
    [header(N, '描述: Totals invoices.'), 'error misspelt-key', SOUND],
    [header(D), 'error name', SOUND],
    [described('Fixes bug #42 now'), 'warning changed-value', described('"Fixes bug #42 now"')],
    [described('Posts to\n  #general'), 'warning changed-value', described('>-\n  Posts to\n  #general')],
    [
      header(N, D, 'metadata:', '  short-description: Fixes #42'),
      'warning changed-value',
      header(N, D, 'metadata:', '  short-description: "Fixes #42"'),
    ],
    [described('&more totals'), 'warning changed-value', described('"&more totals"')],
    [described('#1 totals'), 'error changed-value', described('"#1 totals"')],
    [described('[totals, sums]'), 'error changed-value', described('"[totals, sums]"')],
    [described('{{summary}}'), 'error changed-value', described('"{{summary}}"')],
    [header(N, 'description:', '  Use when: asked'), 'error changed-value', described('"Use when: asked"')],
    ...['1.10', '007', '2026-01-31', 'no', '1:30', '1e3'].map((value) => [
      header(N, D, 'metadata:', `  a: ${value} # why`),
      'info changed-value',
      header(N, D, 'metadata:', `  a: "${value}" # why`),
    ]),
  ])('%j is one finding, with a safe fix', (text, expected, after) => {
    expect(summary(ended(text))).toEqual([expected]);
    expect(fixedFully(ended(text))).toBe(ended(after));
  });

  test.each([
    ['Body.\n', 'error missing'],
    [`---\n${N}\n${D}\n\n# Title\n\nBody.\n\n---\n`, 'error fence'],
    [`Here is your skill:\n${SOUND}`, 'error fence'],
    [described('Use when: asked # note'), 'error syntax'],
    [described('Use when: asked #todo'), 'error syntax'],
    [header(N, D, 'metadata:', '  a: b: c # note'), 'error syntax'],
    [described('Totals invoices. #todo'), 'warning changed-value'],
    [described('Fixes bug #42 # note'), 'warning changed-value'],
    [header('names: example', D), 'error misspelt-key'],
    [header(N, 'description_zh: 汇总发票。'), 'error misspelt-key'],
    [`${N}\n${D}\n\nBody.\n`, 'error missing'],
    [`${N}\n${D}\n---\nBody.\n`, 'error missing'],
    [header(N), 'error description'],
    [header(N, 'description:'), 'error description'],
    [header(N, 'description: ""'), 'error description'],
    [header('name:', D), 'error name'],
    [header('name: Invoice Totals', D), 'error name'],
    [header('name: other', D), 'error name'],
    [header(`name: ${'a'.repeat(65)}`, D), 'error name'],
    [header(N, D, 'description: Other.'), 'error duplicate-key'],
    [header(N, D, 'metadata:', '  a: b', '  a: c'), 'error duplicate-key'],
    [header(N, D, 'allowed_tools: Read'), 'warning misspelt-key'],
    [described('Rule # 5 applies'), 'warning changed-value'],
    [described('"Reads C:\\new"'), 'warning changed-value'],
    [described('"Reads .\\new.csv"'), 'warning changed-value'],
    [described('Totals --- sums'), 'warning dashes'],
    [described('"Totals --- sums"'), 'error dashes'],
    [header(N, D, 'metadata:', '  a: "b --- c"'), 'error dashes'],
    [header(N, '# --- listing ---', D), 'error dashes'],
    [header(N, D, '# --- terms ---', 'license: MIT'), 'warning dashes'],
    [header(N, D, '', 'Read the file.'), 'error syntax'],
    [header(N, D, '# Invoices', 'Read the file.'), 'error syntax'],
    [header(N, D, '作者：张三'), 'error syntax'],
    [described('"Totals.\nlicense: MIT"'), 'error syntax'],
    [described('|\n  Totals --- sums\n  Rates --- taxes'), 'warning dashes'],
    [header(N, D, '>>>>>>> theirs'), 'error syntax'],
    [header(N, D, 'tags: finance'), 'info unknown-field'],
    [header(N, D, 'content: finance'), 'info unknown-field'],
    [header(N, D, 'platform: ios'), 'info unknown-field'],
    [header(N, 'mode: 2', D, 'metadata:', '    a: b'), 'info unknown-field'],
  ])('%j is one finding, whose fix is left to the author', (typed, expected) => {
    const text = ended(typed);
    expect(summary(text)).toEqual([expected]);
    expect(fixedFully(text)).toBe(text);
    expect(summary(applyEdits(text, findingsIn(text)[0].fixes()[0].edits))).toEqual([]);
  });
});

test.each([
  ['', 'error missing'],
  [described('字'.repeat(1025)), 'error description'],
  [header('just words'), 'error syntax'],
  [header('null'), 'error syntax'],
  [header(N, D, 'metadata: finance'), 'error field-value'],
  [header(N, D, `compatibility: ${'x'.repeat(501)}`), 'error field-value'],
  [header(N, D, 'allowed-tools: [Read]'), 'info field-value'],
  [header(N, D, 'metadata:', '  tags: [a, b]'), 'info field-value'],
])('%j is one finding', (text, expected) => expect(summary(text)).toEqual([expected]));

test('broken JSON under `metadata` is not quoted into text', () => {
  const [finding] = findingsIn(header(N, D, 'metadata: {"a": {"b": "c"}'));
  expect(finding.message).toContain('brackets');
  expect(finding.fixes()).toEqual([]);
});

test('bare carriage returns become line feeds', () => {
  const text = SOUND.replaceAll('\n', '\r');
  expect(summary(text)).toEqual(['error fence']);
  expect(fixedFully(text)).toBe(SOUND);
});

test('a name of digits is quoted, so that it stays text', () => {
  const { text } = fixAll(skillWith(header('name: 2048', D), { path: '/2048/SKILL.md' }));
  expect(text).toBe(header('name: "2048"', D));
});

test('a `---js` header is reported and never run', () => {
  const program = '{ name: (globalThis.headerRan = true) }';
  expect(summary(`---js\n${program}\n---\nBody.\n`)).toEqual(['error fence']);
  expect(javaScriptReading('a: !!js/function "function () { globalThis.headerRan = true }"')).toHaveProperty('error');
  expect(globalThis.headerRan).toBeUndefined();
});

test('other rules see the description as it was meant', () => {
  for (const typed of ['Fixes #42. Use when asked.', 'Use when: asked.']) {
    expect(readFrontmatter(described(typed)).text('description')).toBe(typed);
  }
});

test.each([
  [header(N, 'description:Totals invoices.'), 'colon and a space'],
  [header(N, D, 'paths:', '  - **/*.ts'), 'starts with a symbol'],
  [described('"Totals\nall."'), 'not indented, so Claude Code lists it'],
  [described('> Totals'), 'so Codex and OpenCode drop the skill.'],
  [SOUND.replace('\n---', '\n  ---'), 'so OpenCode and Gemini CLI drop the skill.'],
])('%j is told its cause and whom it harms', (text, words) => expect(findingsIn(text)[0]?.message).toContain(words));

test('an alias is not blamed for a fault in another field', () => {
  const lines = [N, 'description: Totals: invoices', 'license: &terms MIT'];
  expect(summary(header(...lines, 'compatibility: *terms'))).toEqual(['error syntax']);
  const aliased = header(N, 'compatibility: &use Totals invoices.', 'description: *use', 'license: a: b');
  expect(summary(aliased)).toEqual(['error syntax']);
  expect(summary(header(N, D, 'compatibility: *terms'))).toEqual(['error syntax']);
});

test('closing a header keeps dashes that may be text', () => {
  const text = `---\n${N}\ndescription: Splits at ---\n\n# Title\n`;
  expect(applyEdits(text, findingsIn(text)[0].fixes()[0].edits)).toContain('Splits at ---\n---\n');
});

test('nothing is fixed in what may be the body of an open header', () => {
  const text = `---\n${N}\n${D}\nnote: ask first: always\n`;
  expect(fixedFully(text)).toBe(text);
});

test('a `#` in a value that needs quotes is offered as a comment and as text', () => {
  const text = described('Use when: asked # note');
  expect(
    findingsIn(text)[0]
      .fixes()
      .map(({ edits }) => applyEdits(text, edits)),
  ).toEqual([described('"Use when: asked" # note'), described('"Use when: asked # note"')]);
});
