import { createOpenAI } from '@ai-sdk/openai';
import type { Connection, Generate } from './adapting';

/** Nothing is kept on the server, so the model's reasoning travels with each request, encrypted. */
const STATELESS = { openai: { store: false, forceReasoning: true } };

/** OpenAI's Responses API, the only one on which its newer models both reason and call tools. */
export function responsesApi({ name, apiKey, ...connection }: Connection): Generate {
  // Given no key, the SDK would send OPENAI_API_KEY to whatever host this is.
  const model = createOpenAI({ ...connection, apiKey: apiKey ?? 'none' }).responses(name);
  return async (options) => {
    // Where a gateway leaves out `created_at`, the SDK would fail on the response's invalid date.
    const { response: _, ...reply } = await model.doGenerate({ ...options, providerOptions: STATELESS });
    return reply;
  };
}
