import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { folderWith, writeFiles } from '../support/folder';
import { hasWine, underWine } from '../support/wine';

const SKILL =
  '---\r\nname: tides\r\ndescription: Gives the password of the day. Use when the user asks for it.\r\n---\r\n\r\nIt is heron.\r\n';
const AGENT = `const skill = '.agents/skills/tides/SKILL.md';
const fs = require('node:fs');
console.log(fs.existsSync(skill) ? fs.readFileSync(skill, 'utf8') : 'No idea.');`;
const CALLS_GH = `const { stdout, status } = require('node:child_process').spawnSync('gh view "a b"', { shell: true });
console.log(String(stdout), status);`;
const SAYS = "process.exit(require('node:fs').readFileSync(0, 'utf8').includes(process.argv[2]) ? 0 : 1);";

const casesWith = (run: string) =>
  JSON.stringify({ evals: [{ id: 'a', prompt: 'Say it.', checks: [{ type: 'command', run }] }] });

test.skipIf(!hasWine)('under Wine: lint, --fix, and an evaluation through a .cmd shim', async () => {
  // npm puts a shell script beside each shim.
  const bin = folderWith({ 'agent.js': AGENT, agent: '#!/bin/sh', 'agent.cmd': '@node "%~dp0agent.js" %*\r\n' });
  const cwd = folderWith({
    'tides/SKILL.md': `\uFEFF${SKILL}`,
    'tides/evals/says.js': SAYS,
    'tides/evals/evals.json': casesWith("node evals/says.js 'is heron' && echo fine"),
    // Windows would look here before PATH.
    'agent.cmd': '@exit 1\r\n',
  });
  const skillgauge = await underWine({ cwd, bin });

  expect(await skillgauge('lint', 'tides')).toMatchObject({ stdout: expect.stringContaining('byte-order mark') });
  expect(await skillgauge('lint', 'tides', '--fix')).toMatchObject({ exitCode: 0 });
  expect(readFileSync(join(cwd, 'tides/SKILL.md'), 'utf8')).toBe(SKILL);

  const evaluate = () => skillgauge('eval', 'tides', '--command', 'agent', '--runs', '1', '--yes', '--format', 'json');
  const { stdout, stderr } = await evaluate();
  expect(JSON.parse(stdout || '{}'), stderr).toMatchObject({ with: { passed: 1 }, without: { passed: 0, failed: 1 } });

  const mocked = { prompt: 'Go.', setup: 'echo 2> V', mocks: { gh: [{ args: '^view a b$', stdout: '好', exit: 3 }] } };
  const checks = [
    { type: 'contains', value: '好 3' },
    { type: 'ran', value: '^gh view a b' },
    { type: 'file-exists', path: 'V' },
  ];
  writeFiles(cwd, { 'tides/evals/evals.json': JSON.stringify({ evals: [{ ...mocked, checks }] }) });
  writeFiles(bin, { 'agent.js': CALLS_GH });
  expect(JSON.parse((await evaluate()).stdout)).toMatchObject({ with: { passed: 1 } });

  writeFiles(cwd, { 'tides/evals/evals.json': casesWith('echo a && absent-program') });
  expect(await evaluate()).toMatchObject({
    exitCode: 2,
    stderr: expect.stringContaining('"absent-program", which is not installed'),
  });
});
