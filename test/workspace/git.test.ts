import { chmodSync, existsSync, readFileSync, writeFileSync } from 'node:fs';
import { basename, join } from 'node:path';
import { expect, test, vi } from 'vitest';
import {
  addWorktree,
  commitFiles,
  committedFile,
  freeBranchName,
  git,
  inWorktree,
  removeWorktree,
  repositoryRoot,
  temporaryWorktreePath,
  uncommittedFiles,
} from '../../workspace/git/git';
import { folderWith, writeFiles } from '../support/folder';
import { gitIn, repositoryWith } from '../support/repository';

test('finds the root from inside, and none outside', async () => {
  const root = repositoryWith({ 'a/b.md': 'b' });
  expect(await repositoryRoot(join(root, 'a'))).toBe(root);
  expect(await repositoryRoot(folderWith())).toBeUndefined();
});

test('names git when it is missing, and quotes it when it fails', async () => {
  const root = repositoryWith({ 'a.md': 'a' });
  await expect(git(root, ['switch', 'nowhere'])).rejects.toThrow(/git switch failed: .*nowhere/);
  vi.stubEnv('PATH', root);
  await expect(repositoryRoot(root).finally(vi.unstubAllEnvs)).rejects.toThrow('not on PATH');
});

test('commits on a new branch with no user name, no hook and no signing, and leaves the checkout alone', async () => {
  const root = repositoryWith({ 'a [1].md': 'old', 'other.md': 'old' });
  for (const hook of ['pre-commit', 'post-commit', 'post-checkout', 'reference-transaction']) {
    writeFiles(root, { [`.git/hooks/${hook}`]: `#!/bin/sh\ntouch "${root}/hooked"\nexit 1\n` });
    chmodSync(join(root, '.git/hooks', hook), 0o755);
  }
  gitIn(root, 'config', 'commit.gpgSign', 'true');
  writeFiles(root, { 'other.md': 'dirty', '新 file.md': 'new' });
  const index = readFileSync(join(root, '.git/index'));

  const worktree = await inWorktree({ root, branch: 'try' }, async (folder) => {
    writeFiles(folder, { 'a [1].md': 'new', 'other.md': 'not asked for' });
    await commitFiles(folder, ['a [1].md'], 'Change a\n\n# 原因 stays');
    return folder;
  });

  expect(basename(worktree)).toBe(basename(root));
  expect(existsSync(worktree)).toBe(false);
  expect(await uncommittedFiles(root, '')).toEqual(['other.md', '新 file.md']);
  expect(readFileSync(join(root, '.git/index'))).toEqual(index);
  expect(gitIn(root, 'show', '--name-only', '--format=%an|%B', 'try')).toBe(
    'Skillgauge|Change a\n\n# 原因 stays\n\n\na [1].md',
  );
  expect(gitIn(root, 'worktree', 'list').split('\n')).toHaveLength(1);
  expect(await freeBranchName(root, 'try')).toBe('try-2');
});

test('reads a committed file with the line ends of a checkout', async () => {
  const root = repositoryWith({ '.gitattributes': '*.md text eol=crlf\n', 'a.md': '\uFEFFone\r\n' });
  expect(await committedFile(root, 'a.md')).toEqual(Buffer.from('\uFEFFone\r\n'));
  expect(await committedFile(root, 'b.md')).toBeUndefined();
});

test('removes a worktree that a kill left locked and dirty, and no other folder', async () => {
  const root = repositoryWith({ 'a/a.md': 'a' });
  const path = temporaryWorktreePath(root);
  await addWorktree(root, path, 'try');
  gitIn(root, 'worktree', 'lock', path);
  writeFileSync(join(path, 'a/a.md'), 'dirty');
  await removeWorktree(root, path);
  await removeWorktree(root, join(root, 'a'));
  expect(gitIn(root, 'worktree', 'list').split('\n')).toHaveLength(1);
  expect(existsSync(join(root, 'a/a.md'))).toBe(true);
});
