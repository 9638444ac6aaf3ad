import { describe, expect, test } from 'vitest';
import { translator } from '../../../rubric/language';
import { lint } from '../../../rubric/lint';
import { suppressionFixes } from '../../../rubric/suppression';
import { applyEdits } from '../../../rubric/text-edits';
import { HEADER } from '../instructions/marked';
import { marked, STRUCTURE_ONLY, skillWith } from './skill';

const A = '[a](gone.md)';
const REPORTED = '[a](«gone.md»)';
const linted = (text, rules = {}) => lint(skillWith(text), { rules: { ...STRUCTURE_ONLY, ...rules } });

describe('comments', () => {
  marked('broken-path', [
    `${A} <!-- skillgauge-disable-line broken-path -- made at install -->\n${REPORTED}`,
    `<!-- skillgauge-disable-next-line long-body, broken-path -->\n\n${A}\n${REPORTED}`,
    `<!-- skillgauge-disable-next-line -->\n<!-- skillgauge-disable-next-line long-body -->\n${A}`,
    `[b](«lost.md»)\n\n<!-- skillgauge-disable -->\n${A}\n\n<!-- skillgauge-enable broken-path -->\n${REPORTED}`,
    `${A}\n\n<!-- skillgauge-disable-file broken-path -->`,
    `<!-- skillgauge-disable-file long-body -->\n${REPORTED}`,
    `\`<!-- skillgauge-disable-file -->\` ${REPORTED}`,
  ]);
  marked('unknown-suppression', [
    '<!-- skillgauge-disable «broken-paths» -->',
    '<!-- skillgauge-disable missing-skill -- why -->',
  ]);
});

test.each([
  `${HEADER}1. First.\n2. See ${A}\n   and go on.\n3. Last.\n`,
  `${HEADER}| Topic | Guide |\n|---|---|\n| Tax | ${A} |\n| Fees | none |\n`,
  `${HEADER}1. First:\n\n   \`\`\`sh\n   ls\n   python scripts/gone.py\n   \`\`\`\n2. Last.\n`,
  `${HEADER}> See ${A}\r\n> and go on.\r\n`,
  `${HEADER.replace('example', 'other')}Body.\n`,
])('each fix silences the finding in %j and keeps the structure', (text) => {
  const shapeOf = ({ document: { lists, tables, passages }, frontmatter }) => [
    lists.map(({ items }) => items.length),
    tables.map(({ rows }) => rows.length),
    passages.map((passage) => passage.text),
    frontmatter.fields.map(({ value }) => value),
  ];
  const { findings, parsed } = linted(text);
  const fixes = suppressionFixes(findings[0], parsed, translator('en'));
  expect(fixes).toHaveLength(2);
  for (const { edits } of fixes) {
    const after = linted(applyEdits(text, edits));
    expect(after.findings).toEqual([]);
    expect(after.score.points).toBe(65);
    expect(shapeOf(after.parsed)).toEqual(shapeOf(parsed));
  }
});

test('a level changes the severity, and a rule that is off costs nothing', () => {
  expect(linted(HEADER + A, { 'broken-path': 'info' })).toMatchObject({
    findings: [{ severity: 'info' }],
    score: { points: 64 },
  });
  expect(linted(HEADER + A, { 'broken-path': 'off' })).toMatchObject({ findings: [], score: { points: 65 } });
});

test('a dimension never goes below zero', () => {
  const { findings, score } = linted(HEADER + [...'123456'].map((digit) => `[a](gone${digit}.md)`).join(' '));
  expect(findings.map(({ loss }) => loss?.points ?? 0)).toEqual([1, 1, 1, 1, 0, 0]);
  expect(score.dimensions.resources).toEqual({ points: 0, outOf: 4 });
});

marked('unknown-suppression', [
  '<!-- skillgauge-disable-file «vague» -- it is not vague -->',
  '<!-- skillgauge-disable-file «broken», broken-path -->',
  '<!--skillgauge-disable-file «broken»-->',
]);
