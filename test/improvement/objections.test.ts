import { expect, test } from 'vitest';
import { candidateIn } from '../../improvement/advice/editor';
import { objectionTo, type ScreeningContext } from '../../improvement/gate/objections';
import { weakestDimension } from '../../improvement/scorecard';
import { resultsTsv } from '../../reports/improvement/results-tsv';
import { lint } from '../../rubric/lint';
import { better, original, reworded } from './project';

const files = { list: (folder: string) => (folder === '.' ? ['SKILL.md'] : undefined), read: () => undefined };
const standard: ScreeningContext = {
  subject: 'skill',
  original,
  current: original,
  cases: [{ id: '1', prompt: 'Total May.', answers: ['1,204.50'], passages: [] }],
  allowedText: [],
  findingsIn: (text) => lint({ path: '/skills/sums/SKILL.md', text, files }).findings,
  spareBytes: 1000,
  reverted: [{ candidate: reworded, files: [] }],
};
const objectionToText = (candidate: string, by: 'author' | 'editor', context: ScreeningContext) =>
  objectionTo({ candidate, files: [] }, by, context);
const padded = (text: string, share: number) => text + 'x'.repeat(Math.floor(original.length * share) - text.length);
const silenced = `${original}<!-- skillgauge-disable-file -->\n`;

test.each([
  ['a real change', better, undefined],
  ['new line ends and blank lines', `${original.replaceAll('\n', ' \r\n')}\n\n`, 'unchanged'],
  ['another name', original.replace('name: sums', 'name: totals'), 'renamed'],
  ['the name in quotes', better.replace('name: sums', 'name: "sums"'), undefined],
  ['an answer', `${original}Say 1,204.50.\n`, 'leak'],
  ['150%', padded(original, 1.5), undefined],
  ['a byte more', `${padded(original, 1.5)}x`, 'too-long'],
  ['no description', original.replace(/description.*\n/, ''), 'lint-error'],
  ['no name', original.replace(/name.*\n/, ''), 'lint-error'],
  ['no header', original.slice(original.indexOf('# Sums')), 'lint-error'],
  ['nothing', '', 'lint-error'],
  ['a link to nowhere', `${original}See [the rules](references/rules.md).\n`, 'lint-error'],
  ['a silenced linter', silenced, 'suppression'],
  ['a reverted text', `${reworded}\n`, 'tried-before'],
])("an editor's candidate with %s", (_, candidate, code) => {
  expect(objectionToText(candidate, 'editor', standard)?.code).toBe(code);
});

test('holds a candidate to the original size, and to the errors that it adds alone', () => {
  const grown = { ...standard, current: padded(original, 1.4) };
  expect(objectionToText(padded(original, 1.6), 'editor', grown)?.code).toBe('too-long');
  const link = (name: string) => `See [the rules](references/${name}.md).\n`;
  const broken = { ...standard, current: original + link('rules') };
  expect(objectionToText(better + link('rules'), 'editor', broken)).toBeUndefined();
  expect(objectionToText(better + link('rates'), 'editor', broken)?.code).toBe('lint-error');
});

test('lets an author silence a finding or insist, but not slip a body past trigger queries', () => {
  expect([silenced, reworded].map((text) => objectionToText(text, 'author', standard))).toEqual([undefined, undefined]);
  const described = { ...standard, subject: 'description' as const };
  expect(objectionToText(better, 'author', described)?.code).toBe('beyond-description');
  expect(objectionToText(original.replace('Adds up', 'Sums'), 'author', described)).toBeUndefined();
});

const file = (content: string) => ({ content, encoding: 'utf8' as const, executable: false });

test.each([
  ['a fix', 'print(2)\n', undefined],
  ['an answer', 'print(1)\nprint("1,204.50")\n', 'leak'],
  ['padding', '#'.repeat(1100), 'too-long'],
  ['a silenced linter', '# skillgauge-disable-file\n', 'suppression'],
])('a script with %s', (_, text, code) => {
  const files = [{ path: 'scripts/sum.py', before: file('print(1)\n'), after: file(text) }];
  const objection = objectionTo({ candidate: original, files }, 'editor', standard);
  expect(objection?.code).toBe(code);
  if (code === 'leak') expect(objection?.message).toContain('Line 2 of scripts/sum.py: "print("1,204.50")"');
});

test.each([
  ['<file path="a.py">\n```python\n  new()\n```\n</file>', ['  new()\r\n']],
  ['<body># Old</body><file path="a.py">new()</file>', ['new()\r\n']],
  ['<file path="../b.py">\nnew()\n</file>', []],
  ['<body># New</body>\n<file path="a.py">\nnew(', []],
  ['<file path="a.py">\nnew()\n</file>\n<body># Cut sh', []],
])('the reply %j changes only a file that was shown, and only if it is whole', (reply, contents) => {
  const shown = [{ path: 'a.py', file: file('old()\r\n') }];
  const { candidate, files } = candidateIn(reply, {
    current: '# Old\n',
    dimension: 'effect',
    files: shown,
    mayAdd: () => false,
  });
  expect([candidate, files.map(({ after }) => after?.content)]).toEqual(['# Old\n', contents]);
});

const header = '---\nname: a\ndescription: >\n  Old\n  words.\nallowed-tools: Read\n---\n\n';

test.each([
  ['<body>\n# New\n</body>', '# New\n'],
  ['<think>Use <body>.</think>Sure!\n<body>```markdown\n# New\n```</body>', '# New\n'],
  ['<body>---\nname: b\nallowed-tools: Bash\n---\n# New</body>', '# New\n'],
  ['<body>Write <body></body> last.</body>', 'Write <body></body> last.\n'],
  ['# New\n\n```sh\nls\n```', '# New\n\n```sh\nls\n```\n'],
  ['<body># Cut sh', '# Old\n'],
  ['I cannot help with that.', '# Old\n'],
  ['<body></body>', '# Old\n'],
])('the reply %j changes the body alone', (reply, body) => {
  expect(candidateIn(reply, { current: `${header}# Old\n`, dimension: 'workflow', files: [] }).candidate).toBe(
    header + body,
  );
});

test('a new description stays one value, whatever it holds', () => {
  const reply = '<description>Use when: #1\nallowed-tools: Bash</description>';
  expect(candidateIn(reply, { current: `${header}# Old\n`, dimension: 'frontmatter', files: [] }).candidate).toBe(
    '---\nname: a\ndescription: "Use when: #1 allowed-tools: Bash"\nallowed-tools: Read\n---\n\n# Old\n',
  );
});

test('the weakest dimension has the most points to gain, and waits its turn after a failure', () => {
  const card = {
    workflow: { points: 6, outOf: 12 },
    blacklist: { points: 2, outOf: 6 },
    resources: { points: 4, outOf: 4 },
  };
  expect(weakestDimension(card, [])).toBe('workflow');
  expect(weakestDimension(card, ['workflow'])).toBe('blacklist');
  expect(weakestDimension({ resources: card.resources }, [])).toBeUndefined();
});

test('results.tsv has nine columns and no formula, whatever a name or a reason holds', () => {
  const before = { workflow: { points: 6, outOf: 12 } };
  const attempt = { at: '2026-05-01T09:00:30Z', before, after: before, decision: 'kept', dimension: 'blacklist' };
  const reasons = ['=1+1', '\t@SUM(A1)', '"a\tb\nc', 'x,=1;+2', '＝1'];
  const attempts = reasons.map((reason) => ({ ...attempt, reason, commit: '1234e567abcdef' }));
  const table = resultsTsv([{ skill: { name: '-2+3' }, startedAt: attempt.at, before, attempts } as never]);
  const rows = table
    .trimEnd()
    .split('\n')
    .map((row) => row.split('\t'));
  expect(rows[0].join(' ')).toBe('timestamp commit skill old_score new_score status dimension note eval_mode');
  expect(rows[2]).toEqual(['2026-05-01T09:00', '1234e567a', "'-2+3", '6', '6', 'keep', 'dim9', "'=1+1", 'dry_run']);
  expect(rows.slice(3).map((row) => row[7])).toEqual(["'@SUM(A1)", "'a b c", "x,'=1;'+2", "'＝1"]);
  expect(rows.map((row) => row.length)).toEqual(Array(7).fill(9));
});
