import { once } from 'node:events';
import { existsSync, mkdirSync, symlinkSync } from 'node:fs';
import { connect, createServer } from 'node:net';
import { join, resolve } from 'node:path';
import { pipeline } from 'node:stream';
import { execa, execaSync } from 'execa';
import { onTestFinished } from 'vitest';
import { folderWith, writeFiles } from './folder';
import type { ScriptedModel } from './scripted-model';

export type Agent = 'claude' | 'codex' | 'opencode' | 'gemini';

const AGENTS_BIN = resolve('.cache/agents/node_modules/.bin');
const ISOLATE = resolve('scripts/isolated.sh');
const BRIDGE = resolve('test/support/bridge.mjs');
export const MADE_UP_KEY = 'made-up-key-for-tests';

/** Off CI, tests that need a network namespace (Linux) or `.ci/install-tools` skip where it is missing. */
export const canIsolate = !!process.env.CI || execaSync(ISOLATE, ['true'], { reject: false }).exitCode === 0;
export const hasAgents = !!process.env.CI || (canIsolate && existsSync(AGENTS_BIN));

type Setup = { env?: Record<string, string>; home?: Record<string, string> };

/** Each agent as a user would have set it up, were the scripted model their provider. */
const LOGINS: Record<Agent, (model: ScriptedModel) => Setup> = {
  claude: ({ origin }) => ({
    home: {
      '.claude/settings.json': JSON.stringify({
        apiKeyHelper: `echo ${MADE_UP_KEY}`,
        env: { ANTHROPIC_BASE_URL: origin, CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC: '1' },
      }),
    },
  }),
  codex: ({ baseUrl }) => ({
    home: {
      '.codex/auth.json': JSON.stringify({ auth_mode: 'apikey', OPENAI_API_KEY: MADE_UP_KEY }),
      '.codex/config.toml': `model = "gpt-5.5"
        model_provider = "scripted"
        [model_providers.scripted]
        name = "scripted"
        base_url = "${baseUrl}"
        wire_api = "responses"
        requires_openai_auth = true
        request_max_retries = 0
        stream_max_retries = 0`,
    },
  }),
  opencode: ({ baseUrl }) => ({
    env: { OPENCODE_DISABLE_MODELS_FETCH: '1' },
    home: {
      '.local/share/opencode/auth.json': JSON.stringify({ scripted: { type: 'api', key: MADE_UP_KEY } }),
      '.config/opencode/opencode.jsonc': `// With a comment, as people write it.\n${JSON.stringify({
        model: 'scripted/m',
        provider: {
          scripted: {
            npm: '@ai-sdk/openai-compatible',
            options: { baseURL: baseUrl },
            models: { m: { cost: { input: 3, output: 15 } } },
          },
        },
      })}`,
    },
  }),
  gemini: ({ origin }) => ({
    env: { GOOGLE_GEMINI_BASE_URL: origin },
    home: {
      '.gemini/.env': `GEMINI_API_KEY=${MADE_UP_KEY}\n`,
      '.gemini/settings.json': JSON.stringify({
        model: { name: 'gemini-2.5-pro' },
        security: { auth: { selectedType: 'gemini-api-key' } },
        privacy: { usageStatisticsEnabled: false },
      }),
    },
  }),
};

/** A file system socket crosses into a network namespace, where a port does not. */
async function socketTo({ port }: ScriptedModel, path: string) {
  const server = createServer((client) => pipeline(client, connect(port, '127.0.0.1'), client, () => {}));
  await once(server.listen(path), 'listening');
  onTestFinished(() => void server.close());
  return path;
}

/**
 * A machine for the current test, with an empty environment, a throwaway home and a network that holds `model` alone
 * (at `port`, by default its own). `agent` is on PATH, from `.cache/agents`, and logged in with a made-up key.
 */
export async function isolatedMachine({ model, agent, port }: { model?: ScriptedModel; agent?: Agent; port?: number }) {
  const root = folderWith();
  const [home, bin, tmp] = [join(root, 'home'), join(root, 'bin'), join(root, 'tmp')];
  for (const folder of [home, bin, tmp]) mkdirSync(folder);
  symlinkSync(process.execPath, join(bin, 'node'));
  if (agent && !existsSync(join(AGENTS_BIN, agent))) throw new Error(`Run .ci/install-tools to get ${agent}.`);
  if (agent) symlinkSync(join(AGENTS_BIN, agent), join(bin, agent));
  const login = agent && model ? LOGINS[agent](model) : {};
  writeFiles(home, login.home ?? {});
  const sockets = model ? { [port ?? model.port]: await socketTo(model, join(root, 'model')) } : {};
  return {
    root,
    home,
    bin,
    tmp,
    /** Runs `node ARGS` there, as in `node([cliPath, 'eval', …])`. A non-zero exit is a result. */
    node(args: string[], { env = {}, cwd = root }: { env?: Record<string, string>; cwd?: string } = {}) {
      const variables = { HOME: home, TMPDIR: tmp, PATH: `${bin}:/usr/bin:/bin`, ...login.env, ...env };
      const assignments = Object.entries(variables).map(([name, value]) => `${name}=${value}`);
      const bridged = ['node', BRIDGE, JSON.stringify(sockets), 'node', ...args];
      return execa(ISOLATE, ['env', ...assignments, ...bridged], { cwd, reject: false, input: '' });
    },
  };
}
