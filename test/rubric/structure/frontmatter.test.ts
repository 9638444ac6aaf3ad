import { describe, expect, test } from 'vitest';
import { fixAll } from '../../../rubric/fix';
import { readFrontmatter } from '../../../rubric/frontmatter/frontmatter';
import { javaScriptReading } from '../../../rubric/frontmatter/javascript-reading';
import { applyEdits } from '../../../rubric/text-edits';
import { findingsIn, STRUCTURE_ONLY, skillWith } from './skill';

const N = 'name: example';
const D = 'description: Totals invoices.';
const withFields = (...lines) => `---\n${lines.join('\n')}\n---\nBody.\n`;
const described = (value) => withFields(N, `description: ${value}`);
const SOUND = withFields(N, D);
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
    withFields('# A comment', '', `${N} # as the folder`, `"description": 'It''s fine.'`),
    withFields('{name: example, description: Totals.}'),
    withFields(N, 'description: &text Totals.', 'compatibility: *text'),
    withFields(N, D, 'license: MIT', 'allowed-tools: Bash(git:*) Read', 'metadata:', '  version: 1.2.0', '  count: 3'),
    withFields(N, D, 'metadata:', '  openclaw:', '    requires: {bins: [jq]}'),
    `${SOUND}\n---\nname: sample\n---\n`,
  ])('%j is sound', (text) => expect(summary(ended(text))).toEqual([]));

  test.each([
    [`\uFEFF${SOUND}`, 'error byte-order-mark', SOUND],
    [`\n\n${SOUND}`, 'error fence', SOUND],
    [` ${SOUND}`, 'error fence', SOUND],
    [`\u200B${SOUND}`, 'error fence', SOUND],
    [`<!-- MIT -->\n${SOUND}`, 'error fence', SOUND.replace('Body', '\n<!-- MIT -->\nBody')],
    [SOUND.replace('---', '----'), 'error fence', SOUND],
    [SOUND.replaceAll('---', '\\---'), 'error fence', SOUND],
    [SOUND.replaceAll('---', '\\-\\-\\-'), 'error fence', SOUND],
    [
      withFields(N, D, 'needs: [a, b[c,d]>=2, @e/f]'),
      'error syntax',
      withFields(N, D, 'needs: [a, "b[c,d]>=2", "@e/f"]'),
    ],
    [withFields(N, D, 'paths: [**/*.ts, src]'), 'error syntax', withFields(N, D, 'paths: ["**/*.ts", src]')],
    [SOUND.replace('---', '—'), 'error fence', SOUND],
    [SOUND.replace('---', '---yaml'), 'error fence', SOUND],
    [SOUND.replace('\n---', '\n...'), 'error fence', SOUND],
    [SOUND.replace('\n---', '\n  ---'), 'error fence', SOUND],
    [SOUND.replace('\n---', '---'), 'error fence', SOUND],
    [withFields('nmae: example', D), 'error misspelt-key', SOUND],
    [described('Use when: bug #42 is open'), 'error syntax', described('"Use when: bug #42 is open"')],
    [described('[totals] # note'), 'error changed-value', described('"[totals]" # note')],
    [described('&more totals. # note'), 'warning changed-value', described('"&more totals." # note')],
    [withFields('name:example # note', D), 'error syntax', withFields(`${N} # note`, D)],
    [described('Use when: asked'), 'error syntax', described('"Use when: asked"')],
    [described('Use when:'), 'error syntax', described('"Use when:"')],
    [described('Say "sum": now'), 'error syntax', described(`'Say "sum": now'`)],
    [described('Totals.\n  Use when: asked'), 'error syntax', described('>-\n  Totals.\n  Use when: asked')],
    [described('Totals\nall invoices.'), 'error syntax', described('>-\n  Totals\n  all invoices.')],
    [described('"Totals\nall \\u00e9"'), 'error syntax', described('"Totals\n  all \\u00e9"')],
    [withFields(N, D, 'metadata: {\n"a": "b"\n}'), 'error syntax', withFields(N, D, 'metadata: {\n  "a": "b"\n  }')],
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
    [withFields(N, 'description：Totals invoices.'), 'error syntax', SOUND],
    [withFields('name:example', D), 'error syntax', SOUND],
    [withFields('name:\u00A0example', D), 'error syntax', SOUND],
    [withFields(N, ` ${D}`), 'error syntax', SOUND],
    [withFields(N, D, 'metadata:', '\ta: b'), 'error syntax', withFields(N, D, 'metadata:', '  a: b')],
    [withFields(N, D, 'metadata:', '  a: b: c'), 'error syntax', withFields(N, D, 'metadata:', '  a: "b: c"')],
    [withFields(N, D, D), 'error duplicate-key', SOUND],
    [withFields(N, D.replace('description', 'descripton')), 'error misspelt-key', SOUND],
    [withFields('Name: example', D), 'error misspelt-key', SOUND],
    [withFields(N, '描述: Totals invoices.'), 'error misspelt-key', SOUND],
    [withFields(D), 'error name', SOUND],
    [described('Fixes bug #42 now'), 'warning changed-value', described('"Fixes bug #42 now"')],
    [described('Posts to\n  #general'), 'warning changed-value', described('>-\n  Posts to\n  #general')],
    [
      withFields(N, D, 'metadata:', '  short-description: Fixes #42'),
      'warning changed-value',
      withFields(N, D, 'metadata:', '  short-description: "Fixes #42"'),
    ],
    [described('&more totals'), 'warning changed-value', described('"&more totals"')],
    [described('#1 totals'), 'error changed-value', described('"#1 totals"')],
    [described('[totals, sums]'), 'error changed-value', described('"[totals, sums]"')],
    [described('{{summary}}'), 'error changed-value', described('"{{summary}}"')],
    [withFields(N, 'description:', '  Use when: asked'), 'error changed-value', described('"Use when: asked"')],
    ...['1.10', '007', 'no', '1:30', '1e3'].map((value) => [
      withFields(N, D, 'metadata:', `  a: ${value} # why`),
      'info changed-value',
      withFields(N, D, 'metadata:', `  a: "${value}" # why`),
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
    [withFields(N, D, 'metadata:', '  a: b: c # note'), 'error syntax'],
    [described('Totals invoices. #todo'), 'warning changed-value'],
    [described('Fixes bug #42 # note'), 'warning changed-value'],
    [withFields('names: example', D), 'error misspelt-key'],
    [withFields(N, 'description_zh: 汇总发票。'), 'error misspelt-key'],
    [`${N}\n${D}\n\nBody.\n`, 'error missing'],
    [`${N}\n${D}\n---\nBody.\n`, 'error missing'],
    [withFields(N), 'error description'],
    [withFields(N, 'description:'), 'error description'],
    [withFields(N, 'description: ""'), 'error description'],
    [withFields('name:', D), 'error name'],
    [withFields('name: Invoice Totals', D), 'error name'],
    [withFields('name: other', D), 'warning name'],
    [withFields(`name: ${'a'.repeat(65)}`, D), 'error name'],
    [withFields(N, D, 'description: Other.'), 'error duplicate-key'],
    [withFields(N, D, 'metadata:', '  a: b', '  a: c'), 'error duplicate-key'],
    [withFields(N, D, 'allowed_tools: Read'), 'warning misspelt-key'],
    [described('Rule # 5 applies'), 'warning changed-value'],
    [described('"Reads C:\\new"'), 'warning changed-value'],
    [described('"Reads .\\new.csv"'), 'warning changed-value'],
    [described('Totals --- sums'), 'warning dashes'],
    [described('"Totals --- sums"'), 'error dashes'],
    [withFields(N, D, 'metadata:', '  a: "b --- c"'), 'error dashes'],
    [withFields(N, '# --- listing ---', D), 'error dashes'],
    [withFields(N, D, '# --- terms ---', 'license: MIT'), 'warning dashes'],
    [withFields(N, D, '', 'Read the file.'), 'error syntax'],
    [withFields(N, D, '# Invoices', 'Read the file.'), 'error syntax'],
    [withFields(N, D, '作者：张三'), 'error syntax'],
    [described('"Totals.\nlicense: MIT"'), 'error syntax'],
    [described('|\n  Totals --- sums\n  Rates --- taxes'), 'warning dashes'],
    [withFields(N, D, '>>>>>>> theirs'), 'error syntax'],
    [withFields(N, D, 'Use when: asked.'), 'warning changed-value'],
    [withFields(N, D, 'Triggers: sums', 'Do not use for: taxes', 'license: MIT'), 'warning changed-value'],
    [withFields(N, 'description: "Totals."', '触发词: 对账'), 'warning changed-value'],
    [withFields(N, 'description: Totals these', 'files: invoices and bills'), 'warning changed-value'],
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
  [withFields('just words'), 'error syntax'],
  [withFields('null'), 'error syntax'],
  [withFields(N, D, 'metadata: finance'), 'error field-value'],
  [withFields(N, D, `compatibility: ${'x'.repeat(501)}`), 'error field-value'],
])('%j is one finding', (text, expected) => expect(summary(text)).toEqual([expected]));

test.each([
  [['allowed-tools: [Read]'], 'warning', 'field-value'],
  [['metadata:', '  tags: [a, b]'], 'warning', 'field-value'],
  [['metadata:', '  updated: 2026-01-31'], 'info', 'changed-value'],
  [['content: finance', 'platform: ios', 'Last Updated: May'], 'error', 'unknown-field'],
  [['Tier: gold'], 'error', 'unknown-field'],
  [['Author: Finance'], 'error', 'misspelt-key'],
])('%j is reported only for the specification, or where the rule has a level', (lines, severity, rule) => {
  const text = withFields(N, D, ...lines);
  expect(summary(text)).toEqual([]);
  expect(summary(text, { hosts: ['spec'] })).toEqual([`${severity} ${rule}`]);
  expect(summary(text, { rules: { ...STRUCTURE_ONLY, [`frontmatter-${rule}`]: 'info' } })).toEqual([`info ${rule}`]);
});

test.each([
  [
    [N, 'mode: 2', D, 'area: tax'],
    [N, D, 'metadata:', '  mode: "2"', '  area: tax'],
  ],
  [
    [N, 'mode: a', D, 'metadata:', '    a: b', 'area: tax'],
    [N, D, 'metadata:', '    a: b', '    mode: a', '    area: tax'],
  ],
])('one fix moves every unknown field of %j', (lines, after) => {
  const text = withFields(...lines);
  const [finding] = findingsIn(text, { hosts: ['spec'] });
  expect(finding.related).toHaveLength(1);
  expect(applyEdits(text, finding.fixes()[0].edits)).toBe(withFields(...after));
});

test.each([
  ['Read Bash(python:scripts/total.py:*)', 'Read Bash(python scripts/total.py:*)'],
  ['Bash(git:add:*), Bash(gh pr:view *)', 'Bash(git add:*), Bash(gh pr view *)'],
  ['Bash(git add:* Read', 'Bash(git add:*) Read'],
  ['Bash(git:*, Bash(npm:*)', 'Bash(git:*), Bash(npm:*)'],
  ['\n  - "Bash(git:*"\n  - Read', '\n  - "Bash(git:*)"\n  - Read'],
  ['Bash(git:*, npm:*) Bash(npm run test:unit:*) WebFetch(domain:example.com) Bash(echo $(date)) Bash(C:/a.exe)'],
])('allowed-tools: %j', (typed, corrected = typed) => {
  const text = withFields(N, D, `allowed-tools: ${typed}`);
  const findings = findingsIn(text);
  expect(findings).toHaveLength(typed === corrected ? 0 : 1);
  expect(applyEdits(text, findings[0]?.fixes()[0].edits ?? [])).toBe(withFields(N, D, `allowed-tools: ${corrected}`));
});

test('broken JSON under `metadata` is not quoted into text', () => {
  const [finding] = findingsIn(withFields(N, D, 'metadata: {"a": {"b": "c"}'));
  expect(finding.message).toContain('brackets');
  expect(finding.fixes()).toEqual([]);
});

test('bare carriage returns become line feeds', () => {
  const text = SOUND.replaceAll('\n', '\r');
  expect(summary(text)).toEqual(['error fence']);
  expect(fixedFully(text)).toBe(SOUND);
});

test('a name of digits is quoted, so that it stays text', () => {
  const { text } = fixAll(skillWith(withFields('name: 2048', D), { path: '/2048/SKILL.md' }));
  expect(text).toBe(withFields('name: "2048"', D));
});

test('`---js` frontmatter is reported and never run', () => {
  const program = '{ name: (globalThis.headerRan = true) }';
  expect(summary(`---js\n${program}\n---\nBody.\n`)).toEqual(['error fence']);
  expect(javaScriptReading('a: !!js/function "function () { globalThis.headerRan = true }"')).toHaveProperty('error');
  expect(globalThis.headerRan).toBeUndefined();
});

test('other rules see the description as it was meant', () => {
  for (const typed of ['Fixes #42. Use when asked.', 'Use when: asked.', 'Totals.\nUse when: asked.']) {
    expect(readFrontmatter(described(typed)).text('description')).toBe(typed.replace('\n', ' '));
  }
});

test.each([
  [withFields(N, 'description:Totals invoices.'), 'colon and a space'],
  [withFields(N, D, 'paths:', '  - **/*.ts'), 'starts with a symbol'],
  [described('"Totals\nall."'), 'not indented, so Claude Code lists it'],
  [described('> Totals'), 'so Codex and OpenCode drop the skill.'],
  [SOUND.replace('\n---', '\n  ---'), 'so OpenCode and Gemini CLI drop the skill.'],
])('%j is told its cause and whom it harms', (text, words) => expect(findingsIn(text)[0]?.message).toContain(words));

test('an alias is not blamed for a fault in another field', () => {
  const lines = [N, 'description: Totals: invoices', 'license: &terms MIT'];
  expect(summary(withFields(...lines, 'compatibility: *terms'))).toEqual(['error syntax']);
  const aliased = withFields(N, 'compatibility: &use Totals invoices.', 'description: *use', 'license: a: b');
  expect(summary(aliased)).toEqual(['error syntax']);
  expect(summary(withFields(N, D, 'compatibility: *terms'))).toEqual(['error syntax']);
});

test('closing frontmatter keeps dashes that may be text', () => {
  const text = `---\n${N}\ndescription: Splits at ---\n\n# Title\n`;
  expect(applyEdits(text, findingsIn(text)[0].fixes()[0].edits)).toContain('Splits at ---\n---\n');
});

test('nothing is fixed in what may be the body of open frontmatter', () => {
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
