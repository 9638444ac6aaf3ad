import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { parse } from 'smol-toml';
import { afterEach, expect, test, vi } from 'vitest';
import type { Agent } from '../../../evaluation/runners/agents/agent';
import { claude } from '../../../evaluation/runners/agents/claude';
import { codex } from '../../../evaluation/runners/agents/codex';
import { gemini } from '../../../evaluation/runners/agents/gemini';
import { folderWith } from '../../support/folder';

const KEY = 'made-up-0123456789-0123456789';
const usual = { model: undefined, sandbox: false };
afterEach(() => void vi.unstubAllEnvs());

async function launched(agent: Agent) {
  const scratch = folderWith();
  const launch = await agent.launch({ folder: folderWith(), scratch, maxTurns: 5 });
  return { ...launch, read: (path: string) => readFileSync(join(scratch, path), 'utf8') };
}

test.each([
  ['no login', {}, '', true],
  ['a login', { oauthAccount: {} }, '', false],
  [
    'a login, and the key approved',
    { oauthAccount: {}, customApiKeyResponses: { approved: [KEY.slice(-20)] } },
    '',
    true,
  ],
  ['a login, and another host', { oauthAccount: {} }, 'https://gateway.example', true],
])('Claude Code, with a key in the environment and %s', async (_, state, host, isBilled) => {
  vi.stubEnv('CLAUDE_CONFIG_DIR', folderWith({ '.claude.json': JSON.stringify(state) }));
  vi.stubEnv('ANTHROPIC_API_KEY', KEY).stubEnv('ANTHROPIC_AUTH_TOKEN', '').stubEnv('ANTHROPIC_BASE_URL', host);
  const agent = await claude(usual);
  expect(agent.billedKey).toBe(isBilled ? 'ANTHROPIC_API_KEY' : undefined);
  expect({ ...process.env, ...(await launched(agent)).env }.ANTHROPIC_API_KEY).toBe(isBilled ? KEY : undefined);
});

test('Claude Code keeps the settings that choose its model and provider, and no hooks', async () => {
  const kept = { modelOverrides: { 'claude-opus-4-6': 'arn:one' }, gcpAuthRefresh: 'gcloud auth', effortLevel: 'low' };
  vi.stubEnv('CLAUDE_CONFIG_DIR', folderWith({ 'settings.json': JSON.stringify({ ...kept, hooks: {} }) }));
  const settings = JSON.parse((await launched(await claude(usual))).read('settings.json'));
  expect(settings).toMatchObject(kept);
  expect(settings).not.toHaveProperty('hooks');
});

test("Codex does not set up Windows' elevated sandbox again", async () => {
  vi.stubEnv('CODEX_HOME', folderWith({ 'config.toml': '[windows]\nsandbox = "elevated"' }));
  expect(parse((await launched(await codex(usual))).read('home/config.toml')).windows).toEqual({
    sandbox: 'unelevated',
  });
});

test.each([
  [undefined, 'flash'],
  ['auto-gemini-3', 'flash'],
  ['gemini-2.5-pro', 'gemini-2.5-pro'],
])('Gemini CLI, set to %s, runs on %s alone', async (name, model) => {
  vi.stubEnv('GEMINI_CLI_HOME', folderWith({ '.gemini/settings.json': JSON.stringify({ model: { name } }) }));
  expect((await launched(await gemini(usual))).args).toContain(`--model=${model}`);
  await expect(gemini({ ...usual, model: 'auto' })).rejects.toThrow(/could not be compared/);
});
