import { estimateTokenCount } from 'tokenx';
import * as z from 'zod';
import { t } from '../../../../workspace/locale';
import { faultInWords, ModelFault } from '../chat-model';
import type { Generate } from './adapting';

// Ollama's context is often 4,096 tokens, and its OpenAI route drops what does not fit, the task first, with no word.

const FIRST_CONTEXT = 16_384;
const LARGEST_CONTEXT = 131_072;
/** Its default sizes. A prompt that was cut to fit has exactly this many tokens. */
const DEFAULT_CONTEXTS = [2048, 4096, 32_768];
/** Tokenizers differ, but not by this much. */
const LEAST_SHARE_READ = 0.5;

const contentPart = z.object({ text: z.string().optional(), image_url: z.object({ url: z.string() }).optional() });

const chatRequest = z.object({
  model: z.string(),
  temperature: z.number().optional(),
  max_tokens: z.number().optional(),
  tools: z.unknown().optional(),
  messages: z.array(
    z.object({
      role: z.string(),
      content: z.union([z.string(), z.array(contentPart)]).nullish(),
      reasoning: z.string().optional(),
      tool_call_id: z.string().optional(),
      tool_calls: z
        .array(z.object({ id: z.string(), function: z.object({ name: z.string(), arguments: z.string() }) }))
        .optional(),
    }),
  ),
});
type ChatRequest = z.infer<typeof chatRequest>;

const nativeReply = z.object({
  message: z.object({
    content: z.string().default(''),
    thinking: z.string().optional(),
    tool_calls: z
      .array(z.object({ id: z.string().optional(), function: z.object({ name: z.string(), arguments: z.unknown() }) }))
      .optional(),
  }),
  done_reason: z.string().optional(),
  prompt_eval_count: z.number().default(0),
  eval_count: z.number().default(0),
});

const signed = z.object({ system_fingerprint: z.literal('fp_ollama') });

/** Ollama takes a message's images beside its text, as bare base64. */
function nativeContent(content: ChatRequest['messages'][number]['content']): { content: string; images?: string[] } {
  if (!Array.isArray(content)) return { content: content ?? '' };
  return {
    content: content.flatMap(({ text }) => text ?? []).join('\n'),
    images: content.flatMap(({ image_url }) => image_url?.url.replace(/^data:[^,]*,/, '') ?? []),
  };
}

/** An image costs far fewer tokens than its bytes would as text. */
const tokensIn = (json: string): number => estimateTokenCount(json.replace(/"data:image\/[^"]*"/g, '""'));

function nativeRequest({ model, messages, tools, temperature, max_tokens }: ChatRequest, context: number): object {
  const calls = messages.flatMap(({ tool_calls = [] }) => tool_calls);
  return {
    model,
    tools,
    stream: false,
    truncate: false,
    shift: false,
    options: { num_ctx: context, temperature, num_predict: max_tokens },
    messages: messages.map(({ role, content, reasoning, tool_calls, tool_call_id }) => ({
      role,
      ...nativeContent(content),
      thinking: reasoning,
      tool_call_id,
      tool_name: calls.find(({ id }) => id === tool_call_id)?.function.name,
      tool_calls: tool_calls?.map(({ id, function: call }) => ({
        id,
        function: { name: call.name, arguments: Object(JSON.parse(call.arguments)) },
      })),
    })),
  };
}

function chatReply({ message, done_reason, prompt_eval_count, eval_count }: z.infer<typeof nativeReply>): object {
  const tool_calls = message.tool_calls?.map(({ id, function: call }) => ({
    id,
    function: { name: call.name, arguments: JSON.stringify(call.arguments ?? {}) },
  }));
  return {
    choices: [
      { message: { content: message.content, reasoning: message.thinking, tool_calls }, finish_reason: done_reason },
    ],
    usage: { prompt_tokens: prompt_eval_count, completion_tokens: eval_count },
  };
}

/** Room for twice these tokens. Each change of size loads the model again, so sizes are powers of two. */
function contextFor(tokens: number): number {
  return Math.min(LARGEST_CONTEXT, 2 ** Math.ceil(Math.log2(2 * tokens)));
}

/** Sends Chat Completions requests by Ollama's own route, which takes a context size and can be told to cut nothing. */
export function throughOllama(root: string, send: typeof fetch): typeof fetch {
  let context = FIRST_CONTEXT;
  return async (url, init) => {
    const body = String(init?.body);
    const request = chatRequest.parse(JSON.parse(body));
    const estimate = tokensIn(body);
    context = Math.max(context, contextFor(estimate));
    for (;;) {
      const used = context;
      const response = await send(`${root}/api/chat`, { ...init, body: JSON.stringify(nativeRequest(request, used)) });
      if (response.status === 404) return send(url, init);
      if (!response.ok) {
        const isFull = faultInWords(await response.clone().text())?.kind === 'context-full';
        if (!isFull || used >= contextFor(2 * estimate)) return response;
        context = Math.max(context, 2 * used);
        continue;
      }
      const reply = nativeReply.parse(await response.json());
      const isCut = reply.done_reason === 'length' && reply.eval_count !== request.max_tokens;
      const needed = contextFor(reply.prompt_eval_count + reply.eval_count);
      if (!isCut || needed <= used) return Response.json(chatReply(reply));
      context = Math.max(context, needed);
    }
  };
}

/** Behind a gateway that serves only its OpenAI route, a cut can be seen from the count of tokens, but not prevented. */
export function refusingCutPrompts(generate: Generate): Generate {
  return async (options) => {
    const reply = await generate(options);
    const read = reply.usage.inputTokens.total;
    if (!read || !signed.safeParse(reply.response?.body).success) return reply;
    const sent = tokensIn(JSON.stringify(options.prompt, (key, value) => (key === 'data' ? undefined : value)));
    const isCut =
      DEFAULT_CONTEXTS.includes(read) || (sent > Math.min(...DEFAULT_CONTEXTS) && read < sent * LEAST_SHARE_READ);
    if (!isCut) return reply;
    const message = t(
      `Ollama read only ${read} of about ${sent} tokens, so the model did not see the whole task. Start Ollama with OLLAMA_CONTEXT_LENGTH=${contextFor(sent)} or more.`,
      `Ollama 只读取了约 ${sent} 个 token 中的 ${read} 个，模型没有看到完整的任务。请以 OLLAMA_CONTEXT_LENGTH=${contextFor(sent)} 或更大的值启动 Ollama。`,
    );
    throw new ModelFault({ kind: 'error', message, fatal: true });
  };
}
