import { createOpenAICompatible } from '@ai-sdk/openai-compatible';
import type { LanguageModelV3GenerateResult, LanguageModelV3Message } from '@ai-sdk/provider';
import * as z from 'zod';
import { adapting, type Connection, type Generate, type Rejection } from './adapting';
import { wholeReply } from './whole-reply';

interface Dialect {
  /** `no-reasoning` is the other way out that OpenAI names, for a gateway that does not serve `/responses`. */
  route: 'chat' | 'responses' | 'no-reasoning';
  limitName: 'max_tokens' | 'max_completion_tokens';
  streams: boolean;
  takesReasoningBack: boolean;
}

type Reply = LanguageModelV3GenerateResult;

/** The SDK stores Gemini's thought signatures under the provider's name, and sends back only those under this one. */
const PROVIDER = 'google';
const NEEDS_STREAM = /only supports? stream|must be streamed|non-streaming calls|stream.{0,12}must be (set to )?true/i;
const REJECTS_REASONING =
  /reasoning(_content|_details)?\b.{0,60}(unsupported|not (allowed|permitted))|(unknown|unrecognized|extra).{0,80}reasoning/i;
const NO_REASONING = { reasoning_content: undefined };

const reasoningFields = z
  .object({ reasoning: z.json(), reasoning_content: z.json(), reasoning_details: z.json() })
  .partial();
const rawReply = z.object({ choices: z.array(z.object({ message: reasoningFields })) });
const rawTotal = z.object({ total_tokens: z.number() });

function correct({ status, words }: Rejection, used: Dialect): Partial<Dialect> | undefined {
  if (used.route === 'responses') return status === 404 || status === 405 ? { route: 'no-reasoning' } : undefined;
  if (used.route === 'chat' && /v1\/responses|responses api/i.test(words)) return { route: 'responses' };
  if (used.limitName === 'max_tokens' && words.includes('max_completion_tokens')) {
    return { limitName: 'max_completion_tokens' };
  }
  if (!used.streams && NEEDS_STREAM.test(words)) return { streams: true };
  return used.takesReasoningBack && REJECTS_REASONING.test(words) ? { takesReasoningBack: false } : undefined;
}

/** Notes on each tool call the fields in which the reasoning came: DeepSeek, Groq and OpenRouter each use another. */
function withReasoningNoted(reply: Reply): Reply {
  const fields = rawReply.safeParse(reply.response?.body).data?.choices[0]?.message;
  if (!fields) return reply;
  const reasoning = Object.fromEntries(Object.entries(fields).filter(([, value]) => value !== null));
  const content = reply.content.map((part) =>
    part.type === 'tool-call' ? { ...part, providerMetadata: { ...part.providerMetadata, reasoning } } : part,
  );
  return { ...reply, content };
}

/** Sends reasoning back in the fields that it came in. The SDK would put any in `reasoning_content`. */
function withReasoningReturned(message: LanguageModelV3Message, isTaken: boolean): LanguageModelV3Message {
  if (message.role !== 'assistant') return message;
  const noted = message.content.find(({ type }) => type === 'tool-call')?.providerOptions?.reasoning;
  if (isTaken && !noted) return message;
  return { ...message, providerOptions: { openaiCompatible: { ...NO_REASONING, ...(isTaken && noted) } } };
}

/** Gemini and xAI bill thinking as output, but count it only in the total. */
function withThinkingCounted(reply: Reply): Reply {
  const { inputTokens, outputTokens, raw } = reply.usage;
  const output = (rawTotal.safeParse(raw).data?.total_tokens ?? 0) - (inputTokens.total ?? 0);
  if (output <= (outputTokens.total ?? 0)) return reply;
  return { ...reply, usage: { ...reply.usage, outputTokens: { ...outputTokens, total: output } } };
}

function generateIn(dialect: Dialect, connection: Connection): Generate {
  const { route, limitName, streams, takesReasoningBack } = dialect;
  if (route === 'responses') return async (options) => (await import('./responses')).responsesApi(connection)(options);
  const model = createOpenAICompatible({
    ...connection,
    name: PROVIDER,
    includeUsage: true,
    transformRequestBody: ({ max_tokens, ...body }) => ({
      ...body,
      [limitName]: max_tokens,
      ...(route === 'no-reasoning' && { reasoning_effort: 'none' }),
    }),
  })(connection.name);
  return async (options) => {
    const call = { ...options, prompt: options.prompt.map((each) => withReasoningReturned(each, takesReasoningBack)) };
    const reply = await (streams ? model.doStream(call).then(wholeReply) : model.doGenerate(call));
    return withThinkingCounted(withReasoningNoted(reply));
  };
}

/** OpenAI's Chat Completions API, as OpenAI and most others serve it. */
export function chatCompletionsApi(connection: Connection): Generate {
  const usual: Dialect = { route: 'chat', limitName: 'max_tokens', streams: false, takesReasoningBack: true };
  return adapting(usual, (dialect) => generateIn(dialect, connection), correct);
}
