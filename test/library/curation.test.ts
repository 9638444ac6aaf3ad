import { existsSync, mkdirSync, readdirSync, readFileSync, readlinkSync, symlinkSync } from 'node:fs';
import { homedir } from 'node:os';
import { dirname, join, relative } from 'node:path';
import { expect, test } from 'vitest';
import { listLibrary } from '../../app/library/list';
import { admit } from '../../library/admission';
import { archiveSkill, restoreSkill } from '../../library/curation/archive';
import { proposeRetirements } from '../../library/curation/proposals';
import { appendEvent } from '../../library/ledger/file';
import { surveyLibrary } from '../../library/survey';
import { findSkills } from '../../workspace/skills';
import { folderWith, writeFiles } from '../support/folder';
import { casesText, measure, skill, skillText } from './support/skills';

const project = (files) => folderWith({ 'skillgauge.json': '{}', ...files });
const scope = (root) => ({ roots: [root], personal: false });
const proposed = (root) =>
  proposeRetirements(surveyLibrary(scope(root)).skills).map(({ file }) => relative(root, dirname(file)));
const bare = (folder) => ({ [`${folder}/SKILL.md`]: skillText('pdf') });

test.each([
  ['a folder named as a copy', { ...bare('a/pdf copy'), ...bare('b/pdf') }, ['a/pdf copy']],
  ['a backup', { ...bare('backup/pdf'), ...bare('skills/pdf') }, ['backup/pdf']],
  ['the one without cases', { ...bare('a/pdf'), ...skill('b/pdf') }, ['a/pdf']],
  [
    'neither, where each has its own cases',
    { ...skill('a/pdf'), ...skill('b/pdf'), 'b/pdf/evals/evals.json': casesText(5) },
    [],
  ],
  [
    'no source for its installed copy',
    { ...bare('.claude/skills/pdf'), ...bare('skills/pdf'), ...bare('old/pdf') },
    ['old/pdf'],
  ],
])('of exact copies it proposes %s', (_, files, expected) => expect(proposed(project(files))).toEqual(expected));

test('an unrelated skill of the same name stays', async () => {
  const root = project({
    ...skill('a/review', 'One.', 'Reviews pull requests.'),
    ...skill('b/review', 'Two.', 'Writes yearly staff appraisals.'),
  });
  await measure(join(root, 'a/review/SKILL.md'), 'helps');
  expect(proposed(root)).toEqual([]);
});

test('an admitted copy is no surplus, and goes with its original once that is harmful', async () => {
  const root = project({ ...skill('new/pdf'), 'team/skillgauge.json': '{}' });
  await admit(join(root, 'new/pdf/SKILL.md'), join(root, 'team/pdf'));
  expect(proposed(root)).toEqual([]);
  const elsewhere = join(homedir(), '.claude/skills/pdf');
  await admit(join(root, 'new/pdf/SKILL.md'), elsewhere);
  await measure(join(root, 'new/pdf/SKILL.md'), 'hurts');
  const all = proposeRetirements(surveyLibrary({ roots: [root], personal: true }).skills);
  expect(all.map(({ file, ground }) => [dirname(file), ground]).sort()).toEqual(
    [elsewhere, join(root, 'new/pdf'), join(root, 'team/pdf')].sort().map((folder) => [folder, 'harmful']),
  );
});

test('an admitted skill is listed once, in two places, until its copy is edited', async () => {
  const root = project(skill('new/pdf'));
  await admit(join(root, 'new/pdf/SKILL.md'), join(root, 'team/pdf'));
  const listed = () => listLibrary({ folder: root, roots: [root], score: false });
  const { skills, findings } = await listed();
  expect(skills).toMatchObject([{ path: 'new/pdf/SKILL.md', copies: [join(root, 'team/pdf/SKILL.md')] }]);
  expect(findings).toEqual([]);
  writeFiles(root, skill('team/pdf', 'Another text.'));
  expect((await listed()).skills).toHaveLength(2);
});

test('admitting copies no ignored file, from the skill or from its cases', async () => {
  const root = project({
    ...skill('new/pdf'),
    'new/pdf/.gitignore': '.env',
    'new/pdf/.env': 'A=1',
    'new/pdf/evals/.env': 'A=1',
  });
  await admit(join(root, 'new/pdf/SKILL.md'), join(root, 'skills/pdf'));
  expect(readdirSync(join(root, 'skills/pdf'), { recursive: true }).sort()).toEqual([
    '.gitignore',
    'SKILL.md',
    'evals',
    join('evals', 'evals.json'),
  ]);
});

test('the archive holds no live skill and leaves no dangling link, and restoring undoes both', () => {
  const root = project({ ...bare('skills/pdf'), ...bare('skills/pdf/inner') });
  const link = join(root, '.claude/skills/pdf');
  mkdirSync(dirname(link), { recursive: true });
  symlinkSync('../../skills/pdf', link);
  const { archive } = archiveSkill(join(root, 'skills/pdf'), 'pdf', 'Harmful', [root]);
  expect(findSkills([archive]).files).toEqual([]);
  expect(readdirSync(dirname(link))).toEqual([]);
  restoreSkill(scope(root), 'pdf');
  expect(readlinkSync(link)).toBe('../../skills/pdf');
  expect(readdirSync(join(root, 'skills/pdf')).sort()).toEqual(['SKILL.md', 'inner']);
  expect(existsSync(join(link, 'inner/SKILL.md'))).toBe(true);
  archiveSkill(link, 'pdf', 'Harmful', [root]);
  expect(findSkills([archive, dirname(link)]).files).toEqual([]);
  restoreSkill(scope(root), 'pdf');
  expect(readlinkSync(link)).toBe('../../skills/pdf');
});

test('a skill that was archived under its own file name is restored', () => {
  const root = project({});
  writeFiles(root, bare('.skillgauge/archive/pdf'));
  appendEvent(root, { type: 'archival', skill: { name: 'pdf', path: 'pdf' }, archive: '.skillgauge/archive/pdf' });
  restoreSkill(scope(root), 'pdf');
  expect(readFileSync(join(root, 'pdf/SKILL.md'), 'utf8')).toBe(skillText('pdf'));
});
