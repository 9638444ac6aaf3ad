import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { skillgauge } from '../support/cli';
import { folderWith, writeFiles } from '../support/folder';
import { repositoryWith } from '../support/repository';

const skill = `---
name: totals
description: Adds up invoices. Use when asked for a total.
---

1. Run \`python scripts/total.py\`, which prints the **total in euros**.
2. Read [the rules](references/rules.md), and never round.
`;
const remarks = [
  {
    kind: 'contradicts-script',
    quote: 'prints the total in euros',
    other: 'print(cents)',
    message: 'It prints cents.',
  },
  { kind: 'contradicts-itself', quote: 'Round to whole euros.', other: 'never round', message: 'Which holds?' },
  { kind: 'missing-failure', quote: 'Upload the total to the bank', message: 'The skill has no such line.' },
  { kind: 'contradicts-script', quote: 'never round', other: 'round(cents, 2)', message: 'Nor the script.' },
  { kind: 'contradicts-itself', quote: 'never round', other: 'and never round', message: 'One place, twice.' },
];
const files = {
  'totals/SKILL.md': skill.replaceAll('\n', '\r\n'),
  'totals/scripts/total.py': 'cents = 1200\nprint(cents)\n',
  'totals/scripts/mine.py': 'print("only on my machine")\n',
  'totals/references/rules.md': '# Rules\n\nRound to whole euros.\n',
  '.gitignore': 'mine.py\n',
  'judge.cjs': `const fs = require('fs');
    fs.appendFileSync(__dirname + '/asked.txt', fs.readFileSync(0, 'utf8'));
    console.log(${JSON.stringify(JSON.stringify({ findings: remarks }))});`,
  'asked.txt': '',
};

test('a review asks first, keeps only findings that quote real lines, and is cached by content', async () => {
  const cwd = repositoryWith(files);
  const review = (...flags: string[]) =>
    skillgauge(['review', 'totals', '--judge-command', 'node judge.cjs', '--format', 'json', ...flags], { cwd });
  const asked = () => readFileSync(join(cwd, 'asked.txt'), 'utf8');

  expect((await review()).exitCode).toBe(2);
  expect(asked()).toBe('');

  const first = await review('--yes');
  expect(first).toMatchObject({ exitCode: 0, stderr: expect.stringMatching(/about \d+ tokens.*Left out: 3 remarks/s) });
  expect(JSON.parse(first.stdout).skills).toMatchObject([
    {
      path: 'totals/SKILL.md',
      cached: false,
      discarded: 3,
      findings: [
        {
          rule: 'review/contradicts-script',
          severity: 'info',
          message: "A model's finding: It prints cents.",
          line: 6,
          column: 41,
          related: [{ path: 'totals/scripts/total.py', line: 2 }],
        },
        {
          rule: 'review/contradicts-itself',
          line: 7,
          related: [
            { path: 'totals/references/rules.md', line: 3, isFault: true },
            { path: 'totals/SKILL.md', line: 7 },
          ],
        },
      ],
    },
  ]);
  const sent = asked();
  expect(sent).toContain('print(cents)');
  expect(sent).not.toContain('only on my machine');

  expect(JSON.parse((await review()).stdout).skills[0]).toMatchObject({ cached: true, discarded: 3 });
  expect(asked()).toBe(sent);
  writeFiles(cwd, { 'totals/scripts/total.py': 'print(12)\n' });
  expect((await review()).exitCode).toBe(2);
});

test('a reply that cannot be read is no clean review', async () => {
  const cwd = folderWith({ ...files, 'judge.cjs': 'console.log("Looks fine to me.")' });
  const result = await skillgauge(['review', 'totals', '--judge-command', 'node judge.cjs', '--yes'], { cwd });
  expect(result).toMatchObject({ exitCode: 2, stdout: '', stderr: expect.stringContaining('Looks fine') });
});
