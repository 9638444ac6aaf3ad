import { createAnthropic } from '@ai-sdk/anthropic';
import type { LanguageModelV3Prompt } from '@ai-sdk/provider';
import * as z from 'zod';
import { adapting, type Connection, type Generate, type Rejection } from './adapting';

interface Dialect {
  /** The API needs a limit on every reply. The SDK knows that of current Claude models, and takes 4,096 for others. */
  replyTokens: number | undefined;
  caches: boolean;
}

const AMPLE_REPLY_TOKENS = 32_768;
const LEAST_REPLY_TOKENS = 4096;
const CURRENT_CLAUDE = /claude-[a-z]/;
const CACHED = { anthropic: { cacheControl: { type: 'ephemeral' } } };

const limitSent = z.object({ max_tokens: z.number() });

/** Each step of a run repeats the steps before it, which are then read from the cache at a tenth of the price. */
function cachedToTheEnd(prompt: LanguageModelV3Prompt): LanguageModelV3Prompt {
  return prompt.map((message, index) =>
    index === prompt.length - 1 ? { ...message, providerOptions: CACHED } : message,
  );
}

function correct(
  { words, request }: Rejection,
  { caches, replyTokens = Infinity }: Dialect,
): Partial<Dialect> | undefined {
  if (caches && words.includes('cache_control')) return { caches: false };
  const sent = Math.min(replyTokens, limitSent.safeParse(request).data?.max_tokens ?? 0);
  const isTooHigh = /max_(\w+_)?tokens/.test(words) && sent > LEAST_REPLY_TOKENS;
  return isTooHigh ? { replyTokens: 2 ** Math.ceil(Math.log2(sent) - 1) } : undefined;
}

/** Anthropic's Messages API, as Anthropic and others serve it. */
export function anthropicApi({ name, apiKey, ...connection }: Connection): Generate {
  // Given no key, the SDK would send ANTHROPIC_API_KEY to whatever host this is.
  const model = createAnthropic({ ...connection, apiKey: apiKey ?? 'none' })(name);
  return adapting<Dialect>(
    { replyTokens: CURRENT_CLAUDE.test(name) ? undefined : AMPLE_REPLY_TOKENS, caches: true },
    ({ replyTokens, caches }) =>
      (options) =>
        model.doGenerate({
          ...options,
          maxOutputTokens: options.maxOutputTokens ?? replyTokens,
          // With no tools there is no next step, and writing to the cache costs extra.
          prompt: caches && options.tools?.length ? cachedToTheEnd(options.prompt) : options.prompt,
        }),
    correct,
  );
}
