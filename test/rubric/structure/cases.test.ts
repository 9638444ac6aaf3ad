import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { positionsIn } from '../../../rubric/lines';
import { lint } from '../../../rubric/lint';
import { findSkills, skillFileAt } from '../../../workspace/skills';
import { snapshotOf } from '../../../workspace/snapshot';
import { corpus, hasCorpus } from '../../support/corpus';

const rows = readFileSync('test/cases/expected.tsv', 'utf8')
  .trim()
  .split('\n')
  .slice(1)
  .map((row) => row.split('\t'));

test.each(rows)('%s: %s', (name, expected, line) => {
  const skill = snapshotOf(skillFileAt(`test/cases/${name}`));
  const { findings, score } = lint(skill);
  const loud = findings.filter(({ severity }) => severity !== 'info');
  const lost = findings.reduce((sum, { loss }) => sum + (loss?.points ?? 0), 0);
  expect(score.points).toBeCloseTo(score.outOf - lost);
  if (expected === 'clean') return expect(loud).toEqual([]);
  if (expected.startsWith('!')) return expect(findings.map(({ rule }) => rule)).not.toContain(expected.slice(1));
  const lineOf = (offset) => positionsIn(skill.text)(offset).line;
  const matching = findings.filter(({ rule }) => rule.startsWith(expected.replace('*', '')));
  expect(matching.filter(({ start, end }) => !line || (lineOf(start) <= line && line <= lineOf(end)))).not.toEqual([]);
  // A slip in the header or a path is one finding, with no others in its wake.
  if (/^(frontmatter|broken-path|skill-file)/.test(expected)) expect(loud).toHaveLength(1);
});

test.skipIf(!hasCorpus)('every real skill is linted, and every fix of it can be built', () => {
  const { files } = findSkills([`${corpus}/skills`]);
  expect(files.length).toBeGreaterThan(300);
  for (const file of files) {
    const skill = snapshotOf(file);
    const { findings, parsed } = lint(skill);
    const spans = findings.flatMap((finding) => [
      finding,
      ...finding.fixes().flatMap(({ edits, path }) => (path ? [] : edits)),
    ]);
    expect(parsed, file).toBeDefined();
    expect(
      spans.filter(({ start, end }) => !(start >= 0 && start <= end && end <= skill.text.length)),
      file,
    ).toEqual([]);
  }
});
