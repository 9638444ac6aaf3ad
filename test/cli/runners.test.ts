import { chmodSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { chosenJudge, chosenRunner } from '../../evaluation/runners/choice';
import { cliPath, skillgauge } from '../support/cli';
import { folderWith } from '../support/folder';
import { canIsolate, isolatedMachine } from '../support/isolation';
import { scriptedModel } from '../support/scripted-model';

const SKILL = {
  'SKILL.md': '---\nname: demo\ndescription: Use for sums.\n---\n\nAdd the second column.\n',
  'evals/evals.json': JSON.stringify({
    evals: [{ id: 1, prompt: 'Sum it.', checks: [{ type: 'contains', value: '42' }] }],
  }),
};
const projectWith = (runner: object) => folderWith({ 'skillgauge.json': JSON.stringify({ runner }) });

describe('choosing', () => {
  const set = { baseUrl: 'http://a.example', model: 'big', inputPrice: 3, outputPrice: 15, maxTokens: 50 };

  test.each([
    [{}, { ...set, name: 'model' }],
    [{ model: 'small' }, { name: 'model', baseUrl: set.baseUrl, model: 'small', maxTokens: 50 }],
    [{ runner: 'claude' }, { name: 'claude' }],
    [{ command: 'agent' }, { name: 'command', command: 'agent' }],
  ] as const)('%j over the settings keeps only what still applies', (flags, choice) => {
    expect(chosenRunner(flags, projectWith(set))?.choice).toEqual(choice);
  });

  test("a judge gets the runner's key only at the runner's endpoint", () => {
    const folder = projectWith(set);
    const keysOf = (flags: object) => chosenJudge(flags, folder, chosenRunner({}, folder))?.keyVariables;
    expect(keysOf({ judgeModel: 'wise' })).toEqual(['SKILLGAUGE_JUDGE_API_KEY', 'SKILLGAUGE_API_KEY']);
    expect(keysOf({ judgeBaseUrl: 'http://b.example' })).toEqual(['SKILLGAUGE_JUDGE_API_KEY']);
  });
});

describe('discovery', () => {
  test.skipIf(!canIsolate)("finds a server on Ollama's port and an agent on PATH, and starts neither", async () => {
    const model = await scriptedModel([]);
    const machine = await isolatedMachine({ model, port: 11434 });
    const bin = folderWith({ codex: '#!/bin/sh\nexit 1' });
    chmodSync(join(bin, 'codex'), 0o755);
    const { stdout } = await machine.node([cliPath, 'runners', '--format', 'json'], {
      env: { PATH: `${bin}:${machine.bin}` },
    });
    expect(JSON.parse(stdout).found.map(({ choice }: { choice: object }) => choice)).toEqual([
      { name: 'codex' },
      { name: 'model', baseUrl: 'http://127.0.0.1:11434/v1', model: 'scripted' },
    ]);
    expect(model.requests).toEqual([]);
  });

  test('with nothing found, says how to get a model', async () => {
    const { exitCode, stderr } = await skillgauge(['eval', folderWith(SKILL), '--yes']);
    expect([exitCode, stderr]).toEqual([2, expect.stringMatching(/No runner is chosen.*ollama pull/s)]);
  });

  test('with nobody to ask, names what it found and picks nothing', async () => {
    const model = await scriptedModel([]);
    const { stderr } = await skillgauge(['eval', folderWith(SKILL), '--yes'], {
      env: { SKILLGAUGE_DISCOVER: model.baseUrl },
    });
    expect(stderr).toContain(`--base-url ${model.baseUrl} --model scripted`);
    expect(model.requests).toEqual([]);
  });

  test('a missing agent is named, with how to install it', async () => {
    const { exitCode, stderr } = await skillgauge(['eval', folderWith(SKILL), '--runner', 'codex'], {
      env: { PATH: folderWith() },
    });
    expect([exitCode, stderr]).toEqual([2, expect.stringContaining('npm install -g @openai/codex')]);
  });
});
