import { cpSync } from 'node:fs';
import { execa } from 'execa';
import { expect, test } from 'vitest';
import { cliPath } from '../support/cli';
import { folderWith } from '../support/folder';

test.skipIf(process.platform !== 'linux').each([
  ['Ctrl+C', '\x03'],
  ['Ctrl+D', '\x04'],
])('%s at a question runs nothing, and shows no stack', async (_, key) => {
  const cwd = folderWith();
  cpSync('examples/ticket-triage', cwd, { recursive: true });
  // `script` gives the command a real terminal.
  const line = `"${process.execPath}" "${cliPath}" eval . --command cat`;
  const terminal = execa('script', ['-qec', line, '/dev/null'], { cwd, reject: false });
  terminal.stdout.on('data', (data) => String(data).includes('[1] ') && terminal.stdin.write(key));
  const { stdout, exitCode } = await terminal;
  expect(stdout).not.toMatch(/AbortError|run 1/);
  expect(exitCode).toBe(2);
});
