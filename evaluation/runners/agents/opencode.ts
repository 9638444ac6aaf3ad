import { homedir } from 'node:os';
import { join } from 'node:path';
import * as z from 'zod';
import { t } from '../../../workspace/locale';
import { learnSecrets } from '../secrets';
import { type Agent, type AgentOptions, serverSettings } from './agent';
import { readOpenCodeEvent } from './opencode-events';
import { parseUserSettings, readUserSettings } from './user-setup';

const provider = z.looseObject({ options: z.looseObject({ apiKey: z.string().optional() }).optional() });
const userSettings = z
  .object({
    model: z.string(),
    provider: z.record(z.string(), provider),
    enabled_providers: z.array(z.string()),
    disabled_providers: z.array(z.string()),
  })
  .partial();
const listing = z.array(z.object({ name: z.string(), location: z.string() }));

/** Later files win. */
function usualSettings(): z.infer<typeof userSettings> {
  const { XDG_CONFIG_HOME, OPENCODE_CONFIG, OPENCODE_CONFIG_CONTENT } = process.env;
  const folder = join(XDG_CONFIG_HOME || join(homedir(), '.config'), 'opencode');
  const files = ['config.json', 'opencode.json', 'opencode.jsonc'].map((name) => join(folder, name));
  const layers = [...files, ...(OPENCODE_CONFIG ? [OPENCODE_CONFIG] : [])].map((path) =>
    readUserSettings(path, userSettings),
  );
  if (OPENCODE_CONFIG_CONTENT)
    layers.push(parseUserSettings('OPENCODE_CONFIG_CONTENT', OPENCODE_CONFIG_CONTENT, userSettings));
  return Object.assign({}, ...layers, { provider: Object.assign({}, ...layers.map((layer) => layer.provider)) });
}

export async function opencode({ model: asked }: AgentOptions): Promise<Agent> {
  const usual = usualSettings();
  for (const { options } of Object.values(usual.provider ?? {})) learnSecrets({ API_KEY: options?.apiKey });
  const model = asked ?? usual.model;
  return {
    model,
    confines: 'nothing',
    skillsFolder: '.opencode/skills',
    isolation: t(
      "OpenCode ran with an empty settings folder and the user's login and providers alone: none of their skills, plugins, MCP servers or AGENTS.md.",
      'OpenCode 使用空的设置文件夹运行，只带有用户的登录信息和提供商：没有用户的技能、插件、MCP 服务器或 AGENTS.md。',
    ),
    listing: {
      args: ['debug', 'skill'],
      read: (stdout) => listing.parse(JSON.parse(stdout)).map(({ name, location }) => ({ name, path: location })),
    },
    readEvent: readOpenCodeEvent,
    async launch(session) {
      const { folder, scratch, skill, shell } = session;
      const mcp = serverSettings(session, (url) => ({ type: 'remote', url, oauth: false }));
      const args = ['run', '--format', 'json', '--dir', folder, '--title', 'run', '--auto'];
      const permission = skill ? {} : { '*': 'deny' };
      return {
        args,
        resumeArgs: [...args, '--continue'],
        env: {
          ...(shell && { BASH_ENV: shell.script }),
          OPENCODE_CONFIG_CONTENT: JSON.stringify({
            ...usual,
            model,
            permission,
            mcp,
            share: 'disabled',
            snapshot: false,
          }),
          OPENCODE_CONFIG: undefined,
          OPENCODE_CONFIG_DIR: undefined,
          XDG_CONFIG_HOME: scratch,
          OPENCODE_TEST_HOME: scratch,
          // Keeps the runs out of the user's list of sessions.
          OPENCODE_DB: join(scratch, 'sessions.db'),
          OPENCODE_DISABLE_EXTERNAL_SKILLS: '1',
          OPENCODE_DISABLE_CLAUDE_CODE: '1',
          OPENCODE_DISABLE_AUTOUPDATE: '1',
        },
      };
    },
  };
}
