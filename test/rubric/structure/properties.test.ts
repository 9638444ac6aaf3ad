import fc from 'fast-check';
import { expect, test } from 'vitest';
import { fixAll } from '../../../rubric/fix';
import { positionsIn } from '../../../rubric/lines';
import { lint } from '../../../rubric/lint';
import { parseSkill } from '../../../rubric/parsed-skill';
import { pathMentions } from '../../../rubric/resources/mentions';
import { rules } from '../../../rubric/rules/registry';
import { applyEdits } from '../../../rubric/text-edits';
import { HEADER } from '../instructions/marked';
import { skillWith } from './skill';

/** `FUZZ=100` runs a hundred times as long, from a new seed. */
const scale = Number(process.env.FUZZ ?? 1);
const holds = (arbitrary, runs, check) =>
  fc.assert(
    fc.property(arbitrary, (input) => void check(input)),
    { numRuns: runs * scale, seed: scale > 1 ? Date.now() : 7 },
  );

const files = { 'scripts/total.py': '', 'references/columns.md': '# Columns\n', 'references/tax notes.md': '' };
const pieces = (list, maxLength, between = '') =>
  fc.array(fc.constantFrom(...list), { minLength: 1, maxLength }).map((parts) => parts.join(between));

const value = pieces(
  [
    'Totals',
    ' invoices',
    ' Use when asked',
    '汇总',
    ': ',
    ' #42',
    ' # ',
    '"',
    "'",
    '[',
    ']',
    '*',
    '&a ',
    '`',
    '\\',
    '1.10',
    '\n  ',
    '\n',
    '：',
    '.',
  ],
  6,
);
const separator = fc.constantFrom(': ', ': ', ': ', ': ', ':', '：', ':\n  ');
const entry = (...keys) => fc.tuple(fc.constantFrom(...keys), separator, value).map((parts) => parts.join(''));
const header = fc
  .tuple(
    fc.constantFrom('---', '---', '---', '\uFEFF---', '\n---', '<!-- note -->\n---', '----'),
    fc.constantFrom('name: example', 'name: example', 'name: Other', 'Name: example', 'license: MIT'),
    entry('description', 'description', 'descripton'),
    fc.array(entry('argument-hint', 'compatibility', 'tags', 'metadata:\n  note', 'metadata:\n\tnote'), {
      maxLength: 2,
    }),
    fc.constantFrom('---', '---', '---', '...', '----'),
  )
  .map((lines) => `${lines.flat().join('\n')}\n\n`);

/** The body of every rule's own examples, so that a new rule is covered as soon as it is added. */
const blocks = rules
  .flatMap(({ docs }) => [docs.bad.text, docs.good.text])
  .map((text) => text.slice(parseSkill(skillWith(text)).frontmatter.bodyStart).trim())
  .filter((body) => body.length < 1000 && !body.includes('\uFFFD'));
const more = [
  'Read `References/Columns.md`.',
  'See [a](references/columns.md#colums).',
  '必要时重试，详见 references/column.md。',
  '1. Read it.\n3. Write it.\n4. Go to step 9.',
];
const skills = fc
  .tuple(fc.oneof(header, fc.constant(HEADER)), pieces([...new Set(blocks), ...more], 4, '\n\n'))
  .map(([head, body]) => `${head}${body}\n`);

const linted = (text) => lint(skillWith(text, { files }));
const fixed = (text) => fixAll(skillWith(text, { files }));
const errors = ({ findings }) => findings.filter(({ severity }) => severity === 'error').length;
const wordsOf = (text) =>
  text
    .toLowerCase()
    .replaceAll('\u200B', '')
    .match(/[a-z]+|[\u4e00-\u9fff]/g) ?? [];

test("fix-all converges, adds no error and keeps the author's words", () => {
  holds(skills, 60, (text) => {
    const once = fixed(text);
    expect(fixed(once.text).applied).toEqual([]);
    expect(errors(once.result)).toBeLessThanOrEqual(errors(linted(text)));
    const kept = new Set([...wordsOf(once.text), 'descripton']);
    expect(wordsOf(text).filter((word) => !kept.has(word))).toEqual([]);
  });
});

test('no fix adds an error, or takes away text outside its finding', () => {
  holds(skills, 40, (text) => {
    const before = linted(text);
    for (const finding of before.findings) {
      const { start, end } =
        before.parsed.frontmatter.fields.find((field) => field.start <= finding.start && finding.start <= field.end) ??
        finding;
      const related = (finding.related ?? [])
        .filter(({ path }) => !path)
        .map(({ start, end }) => text.slice(start, end));
      for (const { edits, title } of finding.fixes()) {
        const after = applyEdits(text, edits);
        const kept = new Set(wordsOf([after, ...related].join(' ')));
        // Closing a fence brings to light the faults in the text that it had made into code.
        if (finding.rule !== 'unclosed-fence') expect(errors(linted(after)), title).toBeLessThanOrEqual(errors(before));
        expect(
          wordsOf(`${text.slice(0, start)} ${text.slice(end)}`).filter((word) => !kept.has(word)),
          title,
        ).toEqual([]);
      }
    }
  });
});

test('line ends never move a finding or change the score', () => {
  const placed = (text) => {
    const { findings, score } = linted(text);
    const at = positionsIn(text);
    return [score, findings.map(({ rule, start, end }) => [rule, at(start), at(end)])];
  };
  holds(skills, 60, (text) => {
    const windows = text.replaceAll('\n', '\r\n');
    expect(placed(windows)).toEqual(placed(text));
    expect(fixed(windows).text).toBe(fixed(text).text.replaceAll('\n', '\r\n'));
  });
});

test('emoji never move a finding off its words', () => {
  const covered = (text) =>
    linted(text).findings.map(({ rule, start, end }) => [rule, text.slice(start, end).replaceAll('🧾 ', '')]);
  holds(skills, 60, (text) =>
    expect(covered(text.replace(/(?<= )(?=invoices|are |CSV|user|summary)/g, '🧾 '))).toEqual(covered(text)),
  );
});

test('the path parser takes any text, and each mention stands on what it says', () => {
  const parts = [
    'references',
    'scripts',
    'total',
    '.py',
    '.md',
    '..',
    '.',
    '/',
    '\\',
    ' ',
    '\n',
    '\r\n',
    '`',
    '```',
    '[a](',
    ')',
    '<',
    '>',
    '#',
    '%',
    '%20',
    '*',
    '**',
    '"',
    '${CLAUDE_SKILL_DIR}/',
    '{baseDir}',
    '~/skills/example/',
    '详见',
    '😀',
    ':12',
    '|',
    '[a]: ',
    '@',
    '?',
  ];
  holds(pieces(parts, 25), 300, (body) => {
    const text = HEADER + body;
    const { parsed, findings } = linted(text);
    for (const { start, end, written, anchor } of pathMentions(parsed)) {
      expect(text.slice(start, end)).toBe(written);
      expect(anchor ? text[anchor.start - 1] : '#').toBe('#');
    }
    const created = findings.flatMap((finding) => finding.fixes()).flatMap((fix) => fix.files ?? []);
    expect(created.filter(({ path }) => /^\/|(^|\/)\.\.(\/|$)|\\/.test(path))).toEqual([]);
  });
});
