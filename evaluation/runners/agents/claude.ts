import { writeFile } from 'node:fs/promises';
import { homedir } from 'node:os';
import { dirname, join } from 'node:path';
import { convertPathToPattern } from 'tinyglobby';
import * as z from 'zod';
import { findProgram } from '../../../workspace/command-line';
import { t } from '../../../workspace/locale';
import { ancestors } from '../../../workspace/project';
import { learnSecrets } from '../secrets';
import { type Agent, type AgentOptions, serverSettings } from './agent';
import { readClaudeEvent } from './claude-events';
import { claudeLogin } from './claude-login';
import { canSandbox, readUserSettings } from './user-setup';

const userSettings = z
  .object({
    model: z.string().nullable(),
    env: z.record(z.string(), z.coerce.string()),
    apiKeyHelper: z.string(),
    awsAuthRefresh: z.string(),
    awsCredentialExport: z.string(),
    gcpAuthRefresh: z.string(),
    modelOverrides: z.record(z.string(), z.string()),
    effortLevel: z.unknown(),
  })
  .partial();

const HEADLESS = ['-p', '--output-format', 'stream-json', '--verbose', '--no-session-persistence'];
const CLEAN = ['--setting-sources', 'project', '--strict-mcp-config'];
const SANDBOX = { enabled: true, failIfUnavailable: true, allowUnsandboxedCommands: false };
const MEMORY_FILES = ['CLAUDE.md', 'CLAUDE.local.md', 'AGENTS.md', '.claude/*.md', '.claude/rules/**'];

/** Unlike skills, these are read from above the git root too. */
function memoryAbove(folder: string): string[] {
  const above = ancestors(dirname(folder)).map((each) => convertPathToPattern(each).replace(/\/$/, ''));
  return above.flatMap((each) => MEMORY_FILES.map((file) => `${each}/${file}`));
}

const encodeMessage = (content: string): string => JSON.stringify({ type: 'user', message: { role: 'user', content } });

export async function claude({ model: asked, sandbox }: AgentOptions): Promise<Agent> {
  const home = process.env.CLAUDE_CONFIG_DIR || join(homedir(), '.claude');
  const { model: usual, env = {}, ...carriedOver } = readUserSettings(join(home, 'settings.json'), userSettings);
  learnSecrets(env);
  const login = claudeLogin(env, carriedOver.apiKeyHelper !== undefined);
  const model = asked ?? env.ANTHROPIC_MODEL ?? process.env.ANTHROPIC_MODEL ?? usual ?? undefined;
  const hasRelay = process.platform !== 'linux' || findProgram('socat') !== undefined;
  const isSandboxed = sandbox && hasRelay && (await canSandbox());
  // Edit and Write are left to `acceptEdits`, which allows them inside the folder alone.
  const allowed = ['Bash', 'Read', 'Skill', ...(isSandboxed ? [] : ['PowerShell', 'WebFetch', 'WebSearch'])];
  return {
    model,
    billedKey: login.billedKey,
    confines: isSandboxed ? 'writing and network' : 'nothing',
    skillsFolder: '.claude/skills',
    isolation: t(
      "Claude Code loaded none of the user's skills, plugins, hooks, MCP servers or memory, and no CLAUDE.md from above its folder.",
      'Claude Code 没有加载用户的任何技能、插件、钩子、MCP 服务器或记忆，也没有加载其文件夹上级的 CLAUDE.md。',
    ),
    readEvent: readClaudeEvent,
    async launch(session) {
      const { folder, scratch, maxTurns, skill, shell, isConversation, writableFolders } = session;
      const confined = { ...SANDBOX, ...(writableFolders && { filesystem: { allowWrite: writableFolders } }) };
      const mcpServers = serverSettings(session, (url) => ({ type: 'http', url }));
      const mcpTools = Object.keys(mcpServers).map((name) => `mcp__${name.replaceAll('.', '_')}`);
      const mcpConfig = join(scratch, 'mcp.json');
      await writeFile(mcpConfig, JSON.stringify({ mcpServers }));
      const clean = { autoMemoryEnabled: false, disableBundledSkills: true, claudeMdExcludes: memoryAbove(folder) };
      const settings = join(scratch, 'settings.json');
      await writeFile(
        settings,
        JSON.stringify({ ...carriedOver, ...clean, ...(isSandboxed && skill && { sandbox: confined }) }),
      );
      const tools = skill
        ? ['--permission-mode', 'acceptEdits', `--allowedTools=${[...allowed, ...mcpTools]}`]
        : ['--tools=', '--disable-slash-commands'];
      return {
        args: [
          ...HEADLESS,
          ...CLEAN,
          '--settings',
          settings,
          `--max-turns=${maxTurns}`,
          ...tools,
          ...(mcpTools.length > 0 ? [`--mcp-config=${mcpConfig}`] : []),
          // Resuming would need the session to be stored in the user's own folder.
          ...(isConversation ? ['--input-format=stream-json'] : []),
          ...(model ? [`--model=${model}`] : []),
        ],
        encodeMessage: isConversation ? encodeMessage : undefined,
        env: {
          CLAUDE_CODE_MAX_RETRIES: '2',
          ...env,
          ...login.env,
          DISABLE_AUTOUPDATER: '1',
          CLAUDECODE: undefined,
          CLAUDE_ENV_FILE: shell?.script,
          // An "@path" in an output that is being judged would have that file attached.
          ...(!skill && { CLAUDE_CODE_DISABLE_ATTACHMENTS: '1' }),
        },
      };
    },
  };
}
