import { cpSync } from 'node:fs';
import { execa } from 'execa';
import { expect, test } from 'vitest';
import { cliPath } from '../support/cli';
import { folderWith } from '../support/folder';

async function typingAtTheQuestion(keys: string) {
  const cwd = folderWith();
  cpSync('examples/ticket-triage', cwd, { recursive: true });
  // `script` gives the command a real terminal.
  const line = `"${process.execPath}" "${cliPath}" eval . --command cat --runs 1`;
  const terminal = execa('script', ['-qec', line, '/dev/null'], { cwd, reject: false });
  terminal.stdout.on('data', (data) => String(data).includes('[1] Run') && terminal.stdin.write(keys));
  return await terminal;
}

test.skipIf(process.platform !== 'linux')('a choice may be typed as it is shown', async () => {
  expect((await typingAtTheQuestion('Run\r')).stdout).toContain('run 1');
});

test.skipIf(process.platform !== 'linux').each([
  ['Ctrl+C', '\x03'],
  ['Ctrl+D', '\x04'],
])('%s at a question runs nothing, and shows no stack', async (_, key) => {
  const { stdout, exitCode } = await typingAtTheQuestion(key);
  expect(stdout).not.toMatch(/AbortError|run 1/);
  expect(exitCode).toBe(2);
});
