import { mkdir, writeFile } from 'node:fs/promises';
import { homedir } from 'node:os';
import { join } from 'node:path';
import * as z from 'zod';
import { t } from '../../../workspace/locale';
import type { Agent, AgentOptions, ListedSkill } from './agent';
import { readGeminiEvent } from './gemini-events';
import { canSandbox, readUserSettings, shareLogin } from './user-setup';

const userSettings = z
  .object({
    model: z.union([z.string(), z.object({ name: z.string().optional() }).transform(({ name }) => name)]),
    security: z.object({ auth: z.unknown().optional() }),
    privacy: z.unknown(),
  })
  .partial();

const LOGIN = ['oauth_creds.json', 'google_accounts.json', 'gemini-credentials.json', 'installation_id', '.env'];
const ENABLED_SKILL = /^(\S+) \[Enabled\].*\n(?:(?!\S+ \[(?:En|Dis)abled\]).*\n)*? +Location: +(.+)$/gm;

function readListing(stdout: string): ListedSkill[] {
  return [...stdout.replaceAll('\r', '').matchAll(ENABLED_SKILL)].map(([, name = '', path]) => ({ name, path }));
}

export async function gemini({ model: asked, sandbox }: AgentOptions): Promise<Agent> {
  const home = process.env.GEMINI_CLI_HOME || homedir();
  const usual = readUserSettings(join(home, '.gemini', 'settings.json'), userSettings);
  const model = asked ?? process.env.GEMINI_MODEL ?? usual.model;
  const isSandboxed = sandbox && (await canSandbox());
  return {
    model,
    // The mode in which it asks nothing also opens its sandbox to the network.
    confines: isSandboxed ? 'writing' : 'nothing',
    skillsFolder: '.gemini/skills',
    isolation: t(
      "Gemini CLI ran with a home of its own that held the user's login alone: none of their skills, extensions, hooks, MCP servers or GEMINI.md.",
      'Gemini CLI 使用独立的主目录运行，其中只有用户的登录信息：没有用户的技能、扩展、钩子、MCP 服务器或 GEMINI.md。',
    ),
    listing: { args: ['skills', 'list', '--all'], read: readListing },
    readEvent: readGeminiEvent,
    async launch({ scratch, maxTurns, skill }) {
      const ours = join(scratch, '.gemini');
      await mkdir(ours);
      await shareLogin(LOGIN, join(home, '.gemini'), ours);
      await shareLogin(['.env'], home, scratch);
      const settings = {
        privacy: usual.privacy,
        security: { ...usual.security, toolSandboxing: isSandboxed },
        model: { maxSessionTurns: maxTurns },
        general: { maxAttempts: 2, enableAutoUpdate: false },

        ...(!skill && { tools: { core: [] }, skills: { enabled: false } }),
      };
      await writeFile(join(ours, 'settings.json'), JSON.stringify(settings));
      return {
        args: [
          '-o',
          'stream-json',
          '--skip-trust',
          `--approval-mode=${skill ? 'yolo' : 'default'}`,
          ...(model ? [`--model=${model}`] : []),
        ],
        env: {
          GEMINI_CLI_HOME: scratch,
          GEMINI_CLI_TRUST_WORKSPACE: 'true',
          GEMINI_CLI_NO_RELAUNCH: 'true',
          NO_BROWSER: 'true',
        },
      };
    },
  };
}
