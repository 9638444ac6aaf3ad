import { t } from '../../../workspace/locale';
import type { RunnerChoice } from '../../../workspace/settings/runner';
import { UserError } from '../../../workspace/user-error';

/** A provider's own variable is sent to that provider alone. */
export const PROVIDERS = [
  { baseUrl: 'https://api.anthropic.com/v1', variable: 'ANTHROPIC_API_KEY' },
  { baseUrl: 'https://api.openai.com/v1', variable: 'OPENAI_API_KEY' },
  { baseUrl: 'https://generativelanguage.googleapis.com/v1beta/openai', variable: 'GEMINI_API_KEY' },
  { baseUrl: 'https://openrouter.ai/api/v1', variable: 'OPENROUTER_API_KEY' },
  { baseUrl: 'https://api.deepseek.com/v1', variable: 'DEEPSEEK_API_KEY' },
  { baseUrl: 'https://dashscope.aliyuncs.com/compatible-mode/v1', variable: 'DASHSCOPE_API_KEY' },
];

export interface Address {
  /** With no trailing slash and no query. */
  baseUrl: string;
  /** Such as Azure's `?api-version=…`. It may hold a key, so it is never shown. */
  query: string;
  api: NonNullable<RunnerChoice['api']>;
  key?: { variable: string; value: string };
  /** The variables that were looked in. */
  keyVariables: string[];
}

const HAS_SCHEME = /^[a-z][a-z\d+.-]*:\/\//i;
const LOCAL_OR_HAS_PORT = /^(localhost|[\d.]+|[^/]*:\d+)(\/|$)/i;
const ROUTE = /\/(chat\/completions|messages|models)$/;

function parse(typed: string): URL {
  const whole = HAS_SCHEME.test(typed) ? typed : `${LOCAL_OR_HAS_PORT.test(typed) ? 'http' : 'https'}://${typed}`;
  const url = URL.canParse(whole) ? new URL(whole) : undefined;
  if (!url || !/^https?:$/.test(url.protocol)) {
    throw new UserError(
      t(
        'The base URL is not an http or https address. It looks like http://127.0.0.1:11434/v1.',
        'base URL 不是 http 或 https 地址。其形式如 http://127.0.0.1:11434/v1。',
      ),
    );
  }
  if (url.username || url.password) {
    throw new UserError(
      t(
        'The base URL holds a name or a password, which would be stored with the results. Put the key in SKILLGAUGE_API_KEY.',
        'base URL 中含有用户名或密码，它们会随结果一起保存。请把密钥放在 SKILLGAUGE_API_KEY 中。',
      ),
    );
  }
  return url;
}

function keyIn(variables: string[]): Address['key'] {
  const key = variables
    .map((variable) => ({ variable, value: process.env[variable]?.trim() ?? '' }))
    .find(({ value }) => value);
  if (key && /[^ -~]/.test(key.value)) {
    throw new UserError(
      t(
        `${key.variable} holds a line break or another character that no key has. Copy the key again.`,
        `${key.variable} 中含有换行符或密钥不应有的其他字符。请重新复制密钥。`,
      ),
    );
  }
  return key;
}

/** An endpoint as people type it: with or without its scheme, its `/v1` or the route after that. */
export function addressOf(typed: string, api: RunnerChoice['api'], ownVariables: string[]): Address {
  const url = parse(typed.trim());
  const provider = PROVIDERS.find(({ baseUrl }) => new URL(baseUrl).origin === url.origin);
  const path = url.pathname.replace(/\/+$/, '');
  const base = path.replace(ROUTE, '').replace(/\/anthropic$/, '$&/v1');
  const isAnthropic = url.host === 'api.anthropic.com' || /\/anthropic(\/|$)|\/messages$/.test(path);
  const keyVariables = [...ownVariables, ...(provider ? [provider.variable] : [])];
  return {
    baseUrl: path ? url.origin + base : (provider?.baseUrl ?? `${url.origin}/v1`),
    query: url.search,
    api: api ?? (isAnthropic ? 'anthropic' : 'openai'),
    key: keyIn(keyVariables),
    keyVariables,
  };
}
