import { describe, expect, test, vi } from 'vitest';
import type { RunnerChoice } from '../../../workspace/settings/runner';
import { folderWith } from '../../support/folder';
import { type Json, refusal, strictServer } from '../../support/strict-server';
import { openModel, question, requestFor, SKILL } from './request';

const CHAT = '/v1/chat/completions';
const ANSWERED = { end: { kind: 'answered' }, answer: 'Heron.', delivery: 'triggered' };
const loadSkill = { id: 'c', type: 'function', function: { name: 'skill', arguments: '{"name":"demo"}' } };

const chatReply = (message: object, finish_reason = 'stop', more = {}) => ({
  choices: [{ message: { role: 'assistant', content: null, ...message }, finish_reason }],
  ...more,
});
const assistantIn = (body: Json) => body.messages.find(({ role }: Json) => role === 'assistant');

/** Loads the skill, with `extra` beside the call, and then answers. */
const twoSteps = (body: Json, extra = {}) =>
  assistantIn(body) ? chatReply({ content: 'Heron.' }) : chatReply({ tool_calls: [loadSkill], ...extra }, 'tool_calls');

async function provider(routes: Parameters<typeof strictServer>[0], choice: RunnerChoice = {}) {
  const { baseUrl, posts } = await strictServer(routes);
  const { runner, adviser } = await openModel({ baseUrl, ...choice });
  return { posts, adviser, run: (more = {}) => runner.run(requestFor('with', more)) };
}

describe('Chat Completions', () => {
  test('Gemini gets its thought signature back', async () => {
    const extra_content = { google: { thought_signature: 'signed' } };
    const { run } = await provider({
      [CHAT]: (body) =>
        assistantIn(body) && assistantIn(body).tool_calls[0].extra_content?.google.thought_signature !== 'signed'
          ? refusal(400, 'Function call is missing a thought_signature in functionCall parts.')
          : twoSteps(body, { tool_calls: [{ ...loadSkill, extra_content }] }),
    });
    expect(await run()).toMatchObject(ANSWERED);
  });

  test.each([
    ['Groq', { reasoning: 'Hm.' }],
    ['DeepSeek', { reasoning_content: 'Hm.' }],
    ['OpenRouter', { reasoning: 'Hm.', reasoning_details: [{ type: 'reasoning.encrypted', data: 'x' }] }],
  ])('%s gets its reasoning back in the fields that it came in', async (_, fields) => {
    const { run, posts } = await provider({ [CHAT]: (body) => twoSteps(body, fields) });
    expect(await run()).toMatchObject(ANSWERED);
    expect(assistantIn(posts[1]?.body)).toEqual({
      role: 'assistant',
      content: null,
      tool_calls: [loadSkill],
      ...fields,
    });
  });

  test('a server that takes no reasoning back is sent none', async () => {
    const { run } = await provider({
      [CHAT]: (body) =>
        assistantIn(body)?.reasoning
          ? refusal(400, "'messages.2' : property 'reasoning' is unsupported")
          : twoSteps(body, { reasoning: 'Hm.' }),
    });
    expect(await run()).toMatchObject(ANSWERED);
  });

  test("Azure's reasoning models get the limit under its new name", async () => {
    const message =
      "Unsupported parameter: 'max_tokens' is not supported with this model. Use 'max_completion_tokens' instead.";
    const { run, posts } = await provider(
      { [CHAT]: (body) => (body.max_tokens ? refusal(400, message) : twoSteps(body)) },
      { maxTokens: 900 },
    );
    expect(await run()).toMatchObject(ANSWERED);
    expect(posts.map(({ body }) => body.max_completion_tokens)).toEqual([undefined, 900, 900]);
  });

  test('a model that only streams is streamed', async () => {
    const streamed = (...deltas: object[]) => {
      const chunks = [...deltas.map((delta) => ({ delta })), { delta: {}, finish_reason: 'stop' }];
      const events = chunks.map((choice) => `data: ${JSON.stringify({ choices: [choice] })}\n\n`);
      return new Response(`${events.join('')}data: [DONE]\n\n`, { headers: { 'content-type': 'text/event-stream' } });
    };
    const { run } = await provider({
      [CHAT]: (body) => {
        if (!body.stream)
          return refusal(400, 'This model only support stream mode, please enable the stream parameter.');
        return assistantIn(body)
          ? streamed({ reasoning_content: 'Hm.' }, { content: 'Her' }, { content: 'on.' })
          : streamed({ tool_calls: [{ index: 0, ...loadSkill }] });
      },
    });
    expect(await run()).toMatchObject(ANSWERED);
  });
});

describe("OpenAI's newer models", () => {
  const message =
    "Function tools with reasoning_effort are not supported for gpt-5.6 in /v1/chat/completions. To use function tools, use /v1/responses or set reasoning_effort to 'none'.";
  const chat = (body: Json) =>
    body.tools && body.reasoning_effort !== 'none' ? refusal(400, message) : twoSteps(body);

  test('keep their tools and their reasoning, with nothing stored', async () => {
    const reasoning = { type: 'reasoning', id: 'rs_1', summary: [], encrypted_content: 'sealed' };
    const call = { type: 'function_call', id: 'fc_1', call_id: 'c', ...loadSkill.function };
    const content = [{ type: 'output_text', text: 'Heron.', annotations: [] }];
    const { run, posts } = await provider({
      [CHAT]: chat,
      '/v1/responses': ({ input }) => ({
        output: JSON.stringify(input).includes('heron')
          ? [{ type: 'message', id: 'msg_1', role: 'assistant', content }]
          : [reasoning, call],
        usage: { input_tokens: 100, output_tokens: 10 },
      }),
    });
    expect(await run()).toMatchObject({ ...ANSWERED, usage: { inputTokens: 200 } });
    expect(posts.map(({ path }) => path)).toEqual([CHAT, '/v1/responses', '/v1/responses']);
    expect(posts[2]?.body).toMatchObject({ store: false, include: ['reasoning.encrypted_content'] });
    expect(posts[2]?.body.input).toContainEqual(expect.objectContaining({ encrypted_content: 'sealed' }));
  });

  test('keep their tools behind a gateway with no Responses route', async () => {
    expect(await (await provider({ [CHAT]: chat })).run()).toMatchObject(ANSWERED);
  });
});

const anthropicReply = (text: string, stop_reason: string, usage = {}) => ({
  type: 'message',
  content: [{ type: 'text', text }],
  stop_reason,
  usage: { input_tokens: 100, output_tokens: 10, ...usage },
});

describe("Anthropic's API", () => {
  test.each([
    [100_000, [32_768]],
    [8192, [32_768, 16_384, 8192]],
  ])('an unknown model that allows %i tokens is not cut at 4,096', async (most, limits) => {
    const { run, posts } = await provider(
      {
        '/v1/messages': ({ max_tokens }) =>
          max_tokens > most
            ? refusal(400, `Invalid max_tokens value, the valid range of max_tokens is [1, ${most}]`)
            : anthropicReply('Heron.', max_tokens > 6000 ? 'end_turn' : 'max_tokens'),
      },
      { api: 'anthropic' },
    );
    expect((await run()).end).toEqual({ kind: 'answered' });
    expect(posts.map(({ body }) => body.max_tokens)).toEqual(limits);
  });

  test('a limit that the user gave is kept, and its refusal shown', async () => {
    const routes = { '/v1/messages': () => refusal(400, 'max_tokens: 99000 > 8192') };
    const { run } = await provider(routes, { api: 'anthropic', maxTokens: 99_000 });
    expect((await run()).end).toMatchObject({ fatal: true, message: expect.stringContaining('99000 > 8192') });
  });

  test('a run is cached and priced so; a single question is not cached', async () => {
    const usage = { cache_read_input_tokens: 1000, cache_creation_input_tokens: 200 };
    const { run, adviser, posts } = await provider(
      { '/v1/messages': () => anthropicReply('Heron.', 'end_turn', usage) },
      { api: 'anthropic', inputPrice: 1e6, outputPrice: 5e6 },
    );
    expect((await run()).usage).toEqual({ inputTokens: 1300, outputTokens: 10, costUsd: 100 + 100 + 250 + 50 });
    await adviser.ask(question);
    expect(posts.map(({ body }) => body.messages[0].content[0].cache_control)).toEqual([
      { type: 'ephemeral' },
      undefined,
    ]);
  });

  test('a refusal is not graded', async () => {
    const { run } = await provider({ '/v1/messages': () => anthropicReply('', 'refusal') }, { api: 'anthropic' });
    expect((await run()).end).toMatchObject({ kind: 'error', message: expect.stringContaining('content-filter') });
  });
});

test.each([
  ['error', 'Her', 'error'],
  ['content_filter', '', 'error'],
  ['insufficient_system_resource', 'Her', 'error'],
  ['never heard of', '', 'error'],
  ['eos', 'Heron.', 'answered'],
])('the finish reason "%s" after "%s" is: %s', async (reason, content, kind) => {
  const { run } = await provider({ [CHAT]: () => chatReply({ content }, reason) });
  expect((await run()).end.kind).toBe(kind);
});

test.each([
  ["OpenRouter's own figure", { cost: 0.5 }, {}, 0.5],
  ['its fee and the provider’s', { cost: 1, is_byok: true, cost_details: { upstream_inference_cost: 20 } }, {}, 21],
  ['thinking that only the total counts', { total_tokens: 200 }, {}, 100 + 500],
  ['cached input', { prompt_tokens_details: { cached_tokens: 80 } }, {}, 20 + 8 + 50],
  ['its given price', { prompt_tokens_details: { cached_tokens: 80 } }, { cachedInputPrice: 5e5 }, 20 + 40 + 50],
])('the cost has %s', async (_, more, prices, costUsd) => {
  const usage = { prompt_tokens: 100, completion_tokens: 10, ...more };
  const routes = { [CHAT]: () => chatReply({ content: 'Heron.' }, 'stop', { usage }) };
  const { run } = await provider(routes, { inputPrice: 1e6, outputPrice: 5e6, ...prices });
  expect((await run()).usage.costUsd).toBe(costUsd);
});

describe('limits', () => {
  const gemini = (quotaId: string) => {
    const details = [{ violations: [{ quotaId }] }, { retryDelay: '0.05s' }];
    const message = 'You exceeded your current quota. Quota exceeded for metric: generate_content_free_tier_requests';
    return Response.json([{ error: { code: 429, message, status: 'RESOURCE_EXHAUSTED', details } }], { status: 429 });
  };

  test.each([
    ['no credit', () => refusal(400, 'Your credit balance is too low to access the Anthropic API.')],
    ['no credit, sent as a success', () => ({ error: { code: 402, message: 'This request requires more credits.' } })],
    ['a daily quota', () => gemini('GenerateRequestsPerDayPerProjectPerModel-FreeTier')],
    ['a wait of an hour', () => refusal(429, 'Slow down.', { 'retry-after': '3600' })],
  ])('%s in mid-run stops the evaluation', async (_, spent) => {
    const { run, posts } = await provider({ [CHAT]: (body) => (assistantIn(body) ? spent() : twoSteps(body)) });
    expect((await run()).end).toMatchObject({ kind: 'error', fatal: true });
    expect(posts).toHaveLength(2);
  });

  test("at Gemini's limit a minute, the run goes on where it was", async () => {
    let asked = 0;
    const limit = 'GenerateRequestsPerMinutePerProjectPerModel-FreeTier';
    const { run, posts } = await provider({ [CHAT]: (body) => (++asked === 2 ? gemini(limit) : twoSteps(body)) });
    expect(await run()).toMatchObject(ANSWERED);
    expect(posts.map(({ body }) => body.messages.length)).toEqual([2, 4, 4]);
  });

  test('other runs wait too', async () => {
    const times: number[] = [];
    const { run, posts } = await provider({
      [CHAT]: (body) => (times.push(Date.now()) === 1 ? refusal(429, 'Slow down.') : twoSteps(body)),
    });
    const first = run();
    await vi.waitUntil(() => posts.length > 0, 60_000);
    expect(await Promise.all([first, run()])).toMatchObject([ANSWERED, ANSWERED]);
    // One request of the second run may have been on its way.
    expect(times[2]).toBeGreaterThanOrEqual((times[0] ?? 0) + 1000);
  });

  test('a limit that never lifts is an error', async () => {
    const { run, posts } = await provider({ [CHAT]: () => refusal(429, 'Slow down.', { 'retry-after': '0' }) });
    expect((await run()).end).toMatchObject({ kind: 'error', message: expect.stringContaining('did not lift') });
    expect(posts).toHaveLength(7);
  });
});

describe('Ollama', () => {
  const longSkill = () => ({
    skillFolder: folderWith({ 'SKILL.md': SKILL + 'Herons wade in the reeds. '.repeat(3000) }),
  });
  const tokensOf = (body: Json) => Math.round(JSON.stringify(body.messages).length / 4);
  const cutting = (body: Json) => ({
    ...twoSteps(body),
    system_fingerprint: 'fp_ollama',
    usage: { prompt_tokens: Math.min(4096, tokensOf(body)) },
  });
  const ollama = (largest: number) => ({
    [CHAT]: cutting,
    '/api/version': () => ({ version: '0.24.0' }),
    '/api/chat': (body: Json) => {
      if (body.truncate !== false) throw new Error('The prompt could be cut.');
      if (tokensOf(body) > Math.min(largest, body.options.num_ctx)) {
        return Response.json({ error: 'the input length exceeds the context length' }, { status: 400 });
      }
      const call = { function: { name: 'skill', arguments: { name: 'demo' } } };
      const message = assistantIn(body) ? { content: 'Heron.' } : { content: '', tool_calls: [call] };
      return { message, done_reason: 'stop', prompt_eval_count: tokensOf(body), eval_count: 5 };
    },
  });

  test('is given a context that holds the skill and the task', async () => {
    const { run, posts } = await provider(ollama(131_072));
    expect(await run(longSkill())).toMatchObject(ANSWERED);
    expect(posts.at(-1)?.body.messages.slice(1)).toMatchObject([
      { content: 'Say it.' },
      { tool_calls: [{ function: { arguments: { name: 'demo' } } }] },
      { role: 'tool', tool_name: 'skill' },
    ]);
  });

  test("is sent a judge's images in its own form, which do not swell the context", async () => {
    const content = Buffer.alloc(300_000, 'a1/');
    const { adviser, posts } = await provider({
      ...ollama(1),
      '/api/chat': () => ({ message: { content: 'Seen.' }, done_reason: 'stop' }),
    });
    await adviser.ask({ ...question, images: [{ label: 'image 1', mediaType: 'image/png', content }] });
    const { messages, options } = posts.at(-1).body;
    expect([messages.at(-1).images, options.num_ctx]).toEqual([[content.toString('base64')], 16_384]);
  });

  test('says when the model itself has no room', async () => {
    const { adviser } = await provider(ollama(2));
    await expect(adviser.ask(question)).rejects.toThrow('exceeds the context length');
  });

  test('behind a gateway, stops the evaluation once it has cut a prompt', async () => {
    const { run } = await provider({ [CHAT]: cutting });
    expect(await run()).toMatchObject(ANSWERED);
    expect((await run(longSkill())).end).toMatchObject({
      fatal: true,
      message: expect.stringContaining('OLLAMA_CONTEXT_LENGTH='),
    });
  });
});
