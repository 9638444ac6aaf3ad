import { existsSync } from 'node:fs';
import { mkdir, writeFile } from 'node:fs/promises';
import { homedir } from 'node:os';
import { join } from 'node:path';
import { stringify } from 'smol-toml';
import { glob } from 'tinyglobby';
import * as z from 'zod';
import { t } from '../../../workspace/locale';
import { UserError } from '../../../workspace/user-error';
import { SHARED_SKILLS } from '../run-folder';
import { learnSecrets } from '../secrets';
import { type Agent, type AgentOptions, type ListedSkill, type Session, serverSettings } from './agent';
import { readCodexEvent } from './codex-events';
import { readUserSettings, scratchRootFor, shareLogin } from './user-setup';

const userSettings = z
  .object({
    model: z.string(),
    model_reasoning_effort: z.string(),
    model_provider: z.string(),
    model_providers: z.record(z.string(), z.record(z.string(), z.unknown())),
    openai_base_url: z.string(),
    chatgpt_base_url: z.string(),
    cli_auth_credentials_store: z.string(),
    windows: z.record(z.string(), z.unknown()),
  })
  .partial();

const LOGIN = 'auth.json';
const TOKEN_VARIABLE = 'CODEX_PROVIDER_TOKEN';
const HEADLESS = ['exec', '--json', '--skip-git-repo-check'];
const FEATURES_OFF = {
  plugins: false,
  apps: false,
  hooks: false,
  memories: false,
  unbounded_connection_retries: false,
};
const TOOLS_OFF = { shell_tool: false, unified_exec: false, view_image: false, multi_agent: false };

const ROOT_LINE = /^- `(r\d+)` = `(.+)`$/gm;
const SKILL_LINE = /^- ([^\s:]+(?::\S+?)?): .*\(file: (.+)\)$/gm;

/** Its prompt lists each skill's file under a short name for its root. */
function readListing(stdout: string): ListedSkill[] {
  const texts: string[] = [];
  JSON.parse(stdout, (key, value) => (key === 'text' ? texts.push(value) : value));
  const prompt = texts.join('\n');
  const roots = new Map([...prompt.matchAll(ROOT_LINE)].map(([, short, root]) => [short, root]));
  return [...prompt.matchAll(SKILL_LINE)].map(([, name = '', path = '']) => ({
    name,
    path: path.replace(/^r\d+/, (short) => roots.get(short) ?? short),
  }));
}

/** Skills in the home folder are read whatever CODEX_HOME is, so each is switched off. Later lines win. */
async function skillSwitches({ folder, skill }: Session): Promise<object[]> {
  const atHome = await glob('**/SKILL.md', { cwd: join(homedir(), SHARED_SKILLS), absolute: true, deep: 6 });
  const off = [...atHome.map((path) => ({ path })), ...(skill ? [{ name: skill.name }] : [])];
  const on = skill?.isInstalled ? [{ path: join(folder, SHARED_SKILLS, skill.name, 'SKILL.md'), enabled: true }] : [];
  return [...off.map((each) => ({ ...each, enabled: false })), ...on];
}

function requireReachableLogin(home: string, store: string | undefined, provider: string | undefined): void {
  if ((store ?? 'file') === 'file' || provider || process.env.CODEX_API_KEY || existsSync(join(home, LOGIN))) return;
  throw new UserError(
    t(
      'Codex keeps its login in the keyring, where a clean run cannot find it. Run `codex login -c cli_auth_credentials_store=file`, or set CODEX_API_KEY.',
      'Codex 把登录信息保存在系统密钥环中，干净的运行无法找到它。请运行 `codex login -c cli_auth_credentials_store=file`，或设置 CODEX_API_KEY。',
    ),
  );
}

export async function codex({ model: asked, sandbox }: AgentOptions): Promise<Agent> {
  const home = process.env.CODEX_HOME || join(homedir(), '.codex');
  const { model_providers, cli_auth_credentials_store, ...usual } = readUserSettings(
    join(home, 'config.toml'),
    userSettings,
  );
  const providerName = usual.model_provider ?? '';
  requireReachableLogin(home, cli_auth_credentials_store, providerName);
  // A token goes by the environment, so that it is written to no file of ours.
  const { experimental_bearer_token: token, ...provider } = model_providers?.[providerName] ?? {};
  const tokenEnv = token ? { [TOKEN_VARIABLE]: String(token) } : {};
  learnSecrets(tokenEnv);
  const providers = model_providers?.[providerName] && {
    [providerName]: { ...provider, ...(token ? { env_key: TOKEN_VARIABLE } : {}) },
  };
  const model = asked ?? usual.model;
  return {
    model,
    billedKey: [provider.env_key, 'CODEX_API_KEY'].map(String).find((name) => process.env[name]),
    scratchRoot: scratchRootFor(home),
    confines: sandbox ? 'writing and network' : 'nothing',
    skillsFolder: SHARED_SKILLS,
    isolation: t(
      "Codex ran with a home of its own that held the user's login alone: none of their skills, plugins, hooks, MCP servers or AGENTS.md.",
      'Codex 使用独立的主目录运行，其中只有用户的登录信息：没有用户的技能、插件、钩子、MCP 服务器或 AGENTS.md。',
    ),
    listing: { args: ['debug', 'prompt-input', 'hi'], read: readListing },
    readEvent: readCodexEvent,
    async launch(session) {
      const { folder, scratch, skill, shell, isConversation, writableFolders } = session;
      const [ourHome, temporary] = [join(scratch, 'home'), join(scratch, 'tmp')];
      await Promise.all([mkdir(ourHome), mkdir(temporary)]);
      await shareLogin([LOGIN, '.env'], home, ourHome);
      const config = {
        ...usual,
        model,
        model_providers: providers,
        // Setting up the elevated sandbox in a fresh home asks for an administrator, and breaks the user's own.
        ...(usual.windows?.sandbox === 'elevated' && { windows: { ...usual.windows, sandbox: 'unelevated' } }),
        approval_policy: 'never',
        analytics: { enabled: false },
        features: { ...FEATURES_OFF, ...(!skill && TOOLS_OFF), ...(shell && { shell_snapshot: false }) },
        // A login shell's profile would put the real programs before the mocks.
        ...(shell && { allow_login_shell: false, shell_environment_policy: { set: shell.variables } }),
        mcp_servers: serverSettings(session, (url) => ({
          url,
          required: true,
          default_tools_approval_mode: 'approve',
        })),
        ...((sandbox || !skill) && { web_search: 'disabled' }),
        // The other runs' folders are in /tmp.
        sandbox_workspace_write: { exclude_slash_tmp: true, writable_roots: writableFolders },
        skills: { bundled: { enabled: false }, config: await skillSwitches(session) },
      };
      await writeFile(join(ourHome, 'config.toml'), stringify(config));
      const mode = skill ? (sandbox ? 'workspace-write' : 'danger-full-access') : 'read-only';
      const options = [...HEADLESS, ...(isConversation ? [] : ['--ephemeral']), '-C', folder, '-s', mode];
      return {
        args: [...options, '-'],
        resumeArgs: [...options, 'resume', '--last', '-'],
        env: { ...tokenEnv, CODEX_HOME: ourHome, TMPDIR: temporary },
      };
    },
  };
}
