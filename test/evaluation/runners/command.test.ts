import { appendFileSync, chmodSync } from 'node:fs';
import { join } from 'node:path';
import { afterEach, expect, test, vi } from 'vitest';
import { openBackend } from '../../../evaluation/runners/open';
import { folderWith } from '../../support/folder';
import { question, requestFor } from './request';

afterEach(() => void vi.unstubAllEnvs());

const open = (command: string, folder = '.') =>
  openBackend({ choice: { name: 'command', command }, folder, keyVariables: [] });

test('takes the prompt, and finds the skill in one arm alone', async () => {
  const { runner, adviser } = await open('sh agent.sh', folderWith({ 'agent.sh': 'cat; find . -name SKILL.md' }));
  expect((await runner.run(requestFor('with'))).answer).toBe('Say it../.agents/skills/demo/SKILL.md\n');
  expect((await runner.run(requestFor('without'))).answer).toBe('Say it.');
  expect((await adviser.ask(question)).text).toBe('Judge.\n\nWhich?');
});

test.each([
  ['sh -c "echo oops >&2; exit 3"', { kind: 'error', fatal: false, message: 'sh exited with 3. oops' }],
  ['yes', { kind: 'exhausted', limit: 'output' }],
  ['sh -c "yes >&2"', { kind: 'exhausted', limit: 'output' }],
  ['sh -c "yes | head -c 3000000 >&2"', { kind: 'answered' }],
])('%s', async (command, end) =>
  expect((await (await open(command)).runner.run(requestFor('without'))).end).toEqual(end),
);

test('is never given our key, and is told that it is in a run', async () => {
  vi.stubEnv('SKILLGAUGE_API_KEY', 'made-up-0123456789');
  const { answer } = await (await open('env')).runner.run(requestFor('without'));
  expect(answer).not.toContain('SKILLGAUGE_API_KEY');
  expect(answer).toContain('SKILLGAUGE_IN_RUN=1');
});

test.each([
  ['sh agent.sh', 'agent.sh', true],
  ['./agent', 'agent', true],
  ['sh ./agent', 'agent', true],
  ['sh --rcfile=agent.sh', 'agent.sh', true],
  ['./agent ./calls.log', 'calls.log', false],
])('under %s, an edit to %s is another runner: %s', async (command, file, isAnother) => {
  const folder = folderWith({ 'agent.sh': 'echo', agent: '#!/bin/sh\necho', 'calls.log': '' });
  chmodSync(join(folder, 'agent'), 0o755);
  const before = (await open(command, folder)).runner.identity.detail;
  appendFileSync(join(folder, file), ' more');
  expect((await open(command, folder)).runner.identity.detail !== before).toBe(isAnother);
});

test('a missing program is named', () =>
  expect(open('no-such-agent --fast')).rejects.toThrow('"no-such-agent" was not found'));
