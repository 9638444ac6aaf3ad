import { mkdir, writeFile } from 'node:fs/promises';
import { homedir } from 'node:os';
import { dirname, join } from 'node:path';
import * as z from 'zod';
import { t } from '../../../workspace/locale';
import { UserError } from '../../../workspace/user-error';
import { type Agent, type AgentOptions, type ListedSkill, serverSettings } from './agent';
import { readGeminiEvent } from './gemini-events';
import { canSandbox, readUserSettings, scratchRootFor, shareLogin } from './user-setup';

const userSettings = z
  .object({
    model: z.union([z.string(), z.object({ name: z.string().optional() }).transform(({ name }) => name)]),
    security: z.object({ auth: z.looseObject({ selectedType: z.string().optional() }).optional() }),
    privacy: z.unknown(),
  })
  .partial();

const LOGIN = ['oauth_creds.json', 'google_accounts.json', 'gemini-credentials.json', 'installation_id', '.env'];
const ENABLED_SKILL = /^(\S+) \[Enabled\].*\n(?:(?!\S+ \[(?:En|Dis)abled\]).*\n)*? +Location: +(.+)$/gm;

function readListing(stdout: string): ListedSkill[] {
  return [...stdout.replaceAll('\r', '').matchAll(ENABLED_SKILL)].map(([, name = '', path]) => ({ name, path }));
}

/** Its default, `auto`, picks a model for each request by the prompt, and the skill is part of that prompt. */
function oneModel(asked: string | undefined, usual: string | undefined): string {
  const model = asked ?? usual;
  if (model && !/^auto(-|$)/.test(model)) return model;
  if (!asked) return 'flash';
  throw new UserError(
    t(
      `With "${asked}", Gemini CLI picks another model from request to request, so the two arms could not be compared. Name one model, such as pro or flash.`,
      `使用“${asked}”时，Gemini CLI 会为不同请求选用不同的模型，两组因此无法比较。请指定一个模型，例如 pro 或 flash。`,
    ),
  );
}

export async function gemini({ model: asked, sandbox }: AgentOptions): Promise<Agent> {
  const home = process.env.GEMINI_CLI_HOME || homedir();
  const usual = readUserSettings(join(home, '.gemini', 'settings.json'), userSettings);
  const model = oneModel(asked, process.env.GEMINI_MODEL ?? usual.model);
  const loginType = usual.security?.auth?.selectedType ?? (process.env.GEMINI_API_KEY && 'gemini-api-key');
  const isSandboxed = sandbox && (await canSandbox());
  return {
    model,
    billedKey: loginType === 'gemini-api-key' ? 'GEMINI_API_KEY' : undefined,
    scratchRoot: scratchRootFor(join(home, '.gemini')),
    // The mode in which it asks nothing also opens its sandbox to the network.
    confines: isSandboxed ? 'writing' : 'nothing',
    skillsFolder: '.gemini/skills',
    mailbox: isSandboxed ? '.gemini/io' : undefined,
    isolation: t(
      "Gemini CLI ran with a home of its own that held the user's login alone: none of their skills, extensions, hooks, MCP servers or GEMINI.md.",
      'Gemini CLI 使用独立的主目录运行，其中只有用户的登录信息：没有用户的技能、扩展、钩子、MCP 服务器或 GEMINI.md。',
    ),
    listing: { args: ['skills', 'list', '--all'], read: readListing },
    readEvent: readGeminiEvent,
    async launch(session) {
      const { scratch, maxTurns, skill, shell, pathFolders = [] } = session;
      const ours = join(scratch, '.gemini');
      await mkdir(ours);
      await shareLogin(LOGIN, join(home, '.gemini'), ours);
      await shareLogin(['.env'], home, scratch);
      const settings = {
        privacy: usual.privacy,
        security: {
          ...usual.security,
          toolSandboxing: isSandboxed,
          environmentVariableRedaction: { allowed: ['BASH_ENV'] },
        },
        // Its sandbox hides the temporary folder, but for these.
        ...(shell && isSandboxed && { context: { includeDirectories: [dirname(shell.script), ...pathFolders] } }),
        mcpServers: serverSettings(session, (httpUrl) => ({ httpUrl, trust: true })),
        model: { maxSessionTurns: maxTurns },
        general: { maxAttempts: 2, enableAutoUpdate: false },

        ...(!skill && { tools: { core: [] }, skills: { enabled: false } }),
      };
      await writeFile(join(ours, 'settings.json'), JSON.stringify(settings));
      const approval = `--approval-mode=${skill ? 'yolo' : 'default'}`;
      const args = ['-o', 'stream-json', '--skip-trust', approval, `--model=${model}`];
      return {
        args,
        resumeArgs: [...args, '--resume=latest'],
        env: {
          ...(shell && { BASH_ENV: shell.script }),
          GEMINI_CLI_HOME: scratch,
          GEMINI_CLI_TRUST_WORKSPACE: 'true',
          GEMINI_CLI_NO_RELAUNCH: 'true',
          NO_BROWSER: 'true',
        },
      };
    },
  };
}
