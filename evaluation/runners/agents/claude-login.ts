import { homedir } from 'node:os';
import { join } from 'node:path';
import * as z from 'zod';
import { readUserSettings } from './user-setup';

const KEY = 'ANTHROPIC_API_KEY';
/** Claude Code remembers an answer about a key by this many of its last characters. */
const KEY_TAIL = 20;

const account = z.object({
  oauthAccount: z.unknown().optional(),
  customApiKeyResponses: z.object({ approved: z.array(z.string()).default([]) }).optional(),
});

/** With `-p` it bills any key that it finds. In daily use, it prefers its login to a key that the user has not approved. */
function prefersLoginTo(key: string): boolean {
  const state = join(process.env.CLAUDE_CONFIG_DIR || homedir(), '.claude.json');
  const { oauthAccount, customApiKeyResponses } = readUserSettings(state, account);
  return Boolean(oauthAccount) && !customApiKeyResponses?.approved.includes(key.slice(-KEY_TAIL));
}

/** Who pays for a run, as in the user's daily use. `own` is the `env` of their settings. */
export function claudeLogin(
  own: Record<string, string>,
  hasHelper: boolean,
): { billedKey?: string; env: NodeJS.ProcessEnv } {
  const variables = { ...process.env, ...own };
  const key = variables[KEY];
  // A key for another host is meant for it, and the login must not go there.
  const isStray = key && !own[KEY] && !variables.ANTHROPIC_BASE_URL && prefersLoginTo(key);
  const env = isStray ? { [KEY]: undefined } : {};
  const inUse = ['ANTHROPIC_AUTH_TOKEN', ...(isStray ? [] : [KEY])].find((name) => variables[name]);
  return { billedKey: inUse ?? (hasHelper ? 'apiKeyHelper' : undefined), env };
}
