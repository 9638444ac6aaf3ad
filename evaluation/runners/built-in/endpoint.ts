import type { LanguageModelV3 } from '@ai-sdk/provider';
import { t } from '../../../workspace/locale';
import type { RunnerChoice } from '../../../workspace/settings/runner';
import { UserError } from '../../../workspace/user-error';
import { type Address, addressOf } from './address';
import type { ChatModel } from './chat-model';
import { type Generate, modelFrom } from './providers/adapting';
import { refusingCutPrompts, throughOllama } from './providers/ollama';
import { RateLimit } from './rate-limit';
import { ModelServer } from './server';

const MOST_NAMED = 12;

async function apiOf({ baseUrl: baseURL, api, key }: Address, server: ModelServer, name: string): Promise<Generate> {
  const connection = { baseURL, apiKey: key?.value, fetch: server.fetch, name };
  if (api === 'anthropic') return (await import('./providers/anthropic')).anthropicApi(connection);
  const { chatCompletionsApi } = await import('./providers/chat-completions');
  const root = await server.ollamaRoot();
  const fetch = root ? throughOllama(root, server.fetch) : server.fetch;
  return refusingCutPrompts(chatCompletionsApi({ ...connection, fetch }));
}

/** Nothing is sent before the first request, which comes after the user's yes. */
function languageModel(address: Address, server: ModelServer, name: string): LanguageModelV3 {
  let api: Promise<Generate> | undefined;
  return modelFrom('endpoint', name, async (options) => {
    api ??= apiOf(address, server, name);
    return (await api)(options);
  });
}

async function onlyModel(server: ModelServer, { baseUrl }: Address): Promise<string> {
  const models = await server.models();
  if (models.length === 1) return models[0] as string;
  const served = [...models.slice(0, MOST_NAMED), ...(models.length > MOST_NAMED ? ['…'] : [])].join(', ');
  throw new UserError(
    served
      ? t(`No model is named. ${baseUrl} serves ${served}.`, `没有指定模型。${baseUrl} 提供：${served}。`)
      : t(`${baseUrl} lists no chat model. Load one there.`, `${baseUrl} 没有列出任何对话模型。请先在那里加载一个。`),
    served ? { code: 'complete-runner', option: 'model' } : undefined,
  );
}

/** A model behind an OpenAI-compatible or Anthropic endpoint. */
export async function endpointModel(choice: RunnerChoice, keyVariables: string[]): Promise<ChatModel> {
  if (!choice.baseUrl) {
    throw new UserError(
      t(
        'The model runner needs an address, such as http://127.0.0.1:11434/v1 for Ollama.',
        'model 运行器需要地址，例如 Ollama 的 http://127.0.0.1:11434/v1。',
      ),
      { code: 'complete-runner', option: 'baseUrl' },
    );
  }
  const address = addressOf(choice.baseUrl, choice.api, keyVariables);
  const server = new ModelServer(address);
  const name = choice.model ?? (await onlyModel(server, address));
  const { baseUrl, key } = address;
  const { temperature, maxTokens } = choice;
  const tuning = Object.entries({ temperature, 'max-tokens': maxTokens }).filter(([, value]) => value !== undefined);
  const withKey = key ? t(`, with the key in ${key.variable}`, `，并附带 ${key.variable} 中的密钥`) : '';
  return {
    identity: { name: 'model', model: name, detail: [baseUrl, ...tuning.map((pair) => pair.join('='))].join(' ') },
    model: languageModel(address, server, name),
    settings: { temperature, maxOutputTokens: maxTokens },
    destination: t(
      `The skill, the prompts and the cases' files go to ${baseUrl}${withKey}.`,
      `技能、提示词和用例文件会发送到 ${baseUrl}${withKey}。`,
    ),
    ignoresTools: () => server.ignoresTools(),
    rateLimit: new RateLimit((error) => server.faultOf(error)),
    faultOf: (error) => server.faultOf(error),
  };
}
