import { chmodSync, linkSync, lstatSync, readdirSync, readFileSync, statSync, symlinkSync } from 'node:fs';
import { mkdir } from 'node:fs/promises';
import { join } from 'node:path';
import { execa } from 'execa';
import { expect, test } from 'vitest';
import { writeWhole } from '../../workspace/files/write-file';
import { explain } from '../../workspace/user-error';
import { cliPath } from '../support/cli';
import { folderWith } from '../support/folder';

test('a file keeps its mode and its links', () => {
  const root = folderWith({ real: 'old', twin: 'a longer text' });
  const at = (name) => join(root, name);
  chmodSync(at('real'), 0o766);
  symlinkSync('real', at('link'));
  symlinkSync('later', at('dead'));
  linkSync(at('twin'), at('hard'));
  for (const name of ['link', 'dead', 'hard']) writeWhole(at(name), 'new');
  expect(['real', 'later', 'twin'].map((name) => readFileSync(at(name), 'utf8'))).toEqual(['new', 'new', 'new']);
  expect(statSync(at('real')).mode & 0o777).toBe(0o766);
  expect(lstatSync(at('link')).isSymbolicLink()).toBe(true);
  expect(readdirSync(root)).toHaveLength(6);
});

test('a file in the place of a folder is named, in plain words', async () => {
  const path = join(folderWith({ runs: '' }), 'runs');
  const { message } = await mkdir(path, { recursive: true }).catch(explain);
  expect(message).toBe(`${path}: A file stands where a folder is needed. Move it away and try again.`);
});

test.skipIf(process.platform === 'win32')(
  '--fix leaves whole a file that does not fit, goes on, and exits with 2',
  async () => {
    const text = (name, lines) =>
      `---\nname: ${name}\ndescription: Use when: asked.\n---\n${'Add the totals.\n'.repeat(lines)}`;
    const files = { 'a/SKILL.md': text('a', 500), 'b/SKILL.md': text('b', 500), 'c/SKILL.md': text('c', 1) };
    const root = folderWith(files);
    linkSync(join(root, 'b/SKILL.md'), join(root, 'b/linked.txt'));
    const limited = ['-c', 'ulimit -f 2; exec "$@"', 'sh', process.execPath, cliPath, 'lint', '--fix', '--no-cache'];
    const { exitCode, stderr } = await execa('sh', limited, { cwd: root, reject: false });
    expect(exitCode).toBe(2);
    expect(stderr.match(/could not be written, and is unchanged/g)).toHaveLength(2);
    for (const path of ['a/SKILL.md', 'b/SKILL.md']) expect(readFileSync(join(root, path), 'utf8')).toBe(files[path]);
    expect(readdirSync(join(root, 'a'))).toEqual(['SKILL.md']);
    expect(readFileSync(join(root, 'c/SKILL.md'), 'utf8')).toContain('"Use when: asked."');
  },
);
