import { mkdirSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { contentFiles, personalFiles } from '../../workspace/content/content-files';
import { folderWith, writeFiles } from '../support/folder';
import { gitIn, repositoryWith } from '../support/repository';

test('ignored and outside files are left out, unless git tracks them or the settings name them', () => {
  const root = repositoryWith({
    '.gitignore': '\uFEFF.env\r\n*.csv\r\n!open.csv\r\n',
    'a/SKILL.md': '',
    'shared.md': '',
  });
  const folder = join(root, 'a');
  writeFiles(folder, { '.env': '', 'open.csv': '', 'forced.csv': '', 'data/rates.csv': '', 'notes.txt': '' });
  writeFiles(root, { '.git/info/exclude': 'notes.txt' });
  gitIn(folder, 'add', '--force', 'forced.csv');
  for (const [name, target] of Object.entries({
    'config.txt': '.env',
    'style.md': '../shared.md',
    'same.csv.md': 'open.csv',
  }))
    symlinkSync(target, join(folder, name));
  expect(contentFiles(folder)).toEqual(['SKILL.md', 'forced.csv', 'open.csv', 'same.csv.md']);
  writeFiles(root, { 'skillgauge.json': JSON.stringify({ evaluation: { include: ['data/', 'a/*.md'] } }) });
  expect(personalFiles(folder)).toEqual({
    leftOut: ['.env', 'config.txt', 'notes.txt'],
    included: ['data/rates.csv', 'style.md'],
  });
});

test('a skill in an ignored folder keeps its files, but for those that are ignored by name', () => {
  const root = repositoryWith({ '.gitignore': '.claude/\n*.pem\n' });
  const folder = join(root, '.claude/skills/a');
  writeFiles(folder, { 'SKILL.md': '', 'run.py': '', '.env': '', 'key.pem': '' });
  expect(contentFiles(folder)).toEqual(['SKILL.md', 'run.py']);
});

test('a skill that is installed by a link to each file is whole', () => {
  const root = folderWith({ 'source/SKILL.md': '', 'source/run.py': '' });
  mkdirSync(join(root, 'a'));
  for (const name of ['SKILL.md', 'run.py']) symlinkSync(`../source/${name}`, join(root, 'a', name));
  expect(contentFiles(join(root, 'a'))).toEqual(['SKILL.md', 'run.py']);
});
