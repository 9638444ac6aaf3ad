import { cpSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { positionsIn } from '../../rubric/lines';
import { lint } from '../../rubric/lint';
import { lintOptionsFor } from '../../workspace/linting/options';
import { loadSettings } from '../../workspace/settings/settings';
import { findSkills } from '../../workspace/skills';
import { snapshotOf } from '../../workspace/snapshot';
import { folderWith } from '../support/folder';

const CASES = 'test/whole-skill-cases';

const rows = readFileSync(`${CASES}/expected.tsv`, 'utf8')
  .trim()
  .split('\n')
  .slice(1)
  .map((row) => row.split('\t'));

test.for(rows)('%s: %s', ([name, expected, line], { skip }) => {
  skip(name === 'script-not-executable' && process.platform === 'win32', 'Windows keeps no mode on the disk');
  // Inside this repository, its root and its manifests would count as the skill's surroundings.
  const folder = join(folderWith(), name);
  cpSync(`${CASES}/${name}`, folder, { recursive: true });
  const skill = snapshotOf(findSkills([folder]).files[0]);
  const { findings } = lint(skill, lintOptionsFor(loadSettings(folder), []));
  const loud = findings.filter(({ rule, severity }) => rule === expected.replace('!', '') && severity !== 'info');
  if (expected.startsWith('!')) return expect(loud).toEqual([]);
  const lineOf = (offset) => positionsIn(skill.text)(offset).line;
  expect(loud.filter(({ start, end }) => !line || (lineOf(start) <= line && line <= lineOf(end)))).not.toEqual([]);
});
