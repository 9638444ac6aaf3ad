import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { readClaudeEvent } from '../../../evaluation/runners/agents/claude-events';
import { readCodexEvent } from '../../../evaluation/runners/agents/codex-events';
import { readGeminiEvent } from '../../../evaluation/runners/agents/gemini-events';
import { readOpenCodeEvent } from '../../../evaluation/runners/agents/opencode-events';
import { type EventReader, Reading } from '../../../evaluation/runners/agents/reading';

const step = (reason: string) => ({
  type: 'step_finish',
  part: { reason, cost: 0.25, tokens: { input: 40, output: 2, reasoning: 3, cache: { read: 9, write: 1 } } },
});

/** For each agent: one tool call and the answer "Done.", for 100 tokens in and 10 out; and a refused request. */
const STREAMS: Record<string, { read: EventReader; events: object[]; refusal(status: number): object }> = {
  claude: {
    read: readClaudeEvent,
    events: [
      { type: 'system', subtype: 'init', skills: ['demo'] },
      {
        type: 'assistant',
        message: {
          content: [{ type: 'thinking' }, { type: 'tool_use', id: 'c', name: 'Bash', input: { command: 'ls' } }],
        },
      },
      {
        type: 'user',
        message: { content: [{ type: 'tool_result', tool_use_id: 'c', content: [{ type: 'text', text: 'a.txt' }] }] },
      },
      { type: 'assistant', message: { content: [{ type: 'text', text: 'Done.' }] } },
      {
        type: 'result',
        subtype: 'success',
        is_error: false,
        result: 'Done.',
        usage: { input_tokens: 70, cache_creation_input_tokens: 10, cache_read_input_tokens: 20, output_tokens: 10 },
      },
    ],
    refusal: (status) => ({
      type: 'result',
      subtype: 'success',
      is_error: true,
      api_error_status: status,
      result: 'API Error',
    }),
  },
  codex: {
    read: readCodexEvent,
    events: [
      { type: 'item.completed', item: { id: '0', type: 'error', message: 'A warning.' } },
      { type: 'item.started', item: { id: '1', type: 'command_execution', command: 'ls' } },
      {
        type: 'item.completed',
        item: { id: '1', type: 'command_execution', command: 'ls', aggregated_output: 'a.txt', status: 'completed' },
      },
      { type: 'error', message: 'Reconnecting... 1/5' },
      { type: 'item.completed', item: { id: '2', type: 'agent_message', text: 'Done.' } },
      { type: 'turn.completed', usage: { input_tokens: 100, cached_input_tokens: 20, output_tokens: 10 } },
    ],
    refusal: (status) => ({ type: 'turn.failed', error: { message: `last status: ${status}, request id: 7f-401-a2` } }),
  },
  opencode: {
    read: readOpenCodeEvent,
    events: [
      {
        type: 'tool_use',
        part: { tool: 'bash', state: { status: 'completed', input: { command: 'ls' }, output: 'a.txt' } },
      },
      step('tool-calls'),
      { type: 'text', part: { text: 'Done.' } },
      step('stop'),
    ],
    refusal: (statusCode) => ({ type: 'error', error: { name: 'APIError', data: { message: 'No.', statusCode } } }),
  },
  gemini: {
    read: readGeminiEvent,
    events: [
      { type: 'message', role: 'user', content: 'List.' },
      { type: 'tool_use', tool_id: 't', tool_name: 'run_shell_command', parameters: { command: 'ls' } },
      { type: 'tool_result', tool_id: 't', status: 'success', output: 'a.txt' },
      ...['Do', 'ne.'].map((content) => ({ type: 'message', role: 'assistant', content, delta: true })),
      { type: 'result', status: 'success', stats: { input_tokens: 100, output_tokens: 10 } },
    ],
    refusal: (status) => ({
      type: 'result',
      status: 'error',
      error: { type: 'Error', message: `[API Error: ${status}]` },
    }),
  },
};

/** `FUZZ_RUNS=200000 npx vitest run events` fuzzes at length. */
const fuzzing = { seed: 7, numRuns: Number(process.env.FUZZ_RUNS ?? 150) };

function readAll(read: EventReader, events: unknown[]) {
  const reading = new Reading();
  for (const event of events) read(typeof event === 'string' ? event : JSON.stringify(event), reading);
  return reading;
}

/** The event with its nth value, at any depth, replaced or dropped. */
function mutated(event: object, nth: number, value: unknown) {
  let seen = 0;
  return JSON.stringify(event, (_, old) => (seen++ === nth ? value : old)) ?? '';
}

describe.each(Object.entries(STREAMS))('the events of %s', (_, { read, events, refusal }) => {
  test('give the answer, the calls and the tokens, cached ones included', () => {
    expect(readAll(read, events)).toMatchObject({
      end: { kind: 'answered' },
      answer: 'Done.',
      retrying: undefined,
      usage: { inputTokens: 100, outputTokens: 10 },
      transcript: [{ input: expect.stringContaining('ls'), output: 'a.txt', failed: false }, { text: 'Done.' }],
    });
  });

  test('cut short anywhere, are no answer', () => {
    for (const length of events.keys()) expect(readAll(read, events.slice(0, length)).end).toBeUndefined();
  });

  test.each([
    [429, false],
    [500, false],
    [401, true],
  ])('tell %i as an error', (status, fatal) => {
    expect(readAll(read, [refusal(status)]).end).toEqual({
      kind: 'error',
      fatal,
      retryAfterMs: status === 429 ? 30_000 : undefined,
      message: expect.stringContaining(`${status}`),
    });
  });

  test('are read alike among warnings and unknown events', () => {
    const noise = fc.oneof(
      fc.string({ unit: 'binary' }),
      fc.json(),
      fc.record({ type: fc.constant('new'), part: fc.jsonValue() }),
    );
    const clean = readAll(read, events);
    const property = fc.property(fc.array(noise, { minLength: events.length }), (noises) => {
      expect(
        readAll(
          read,
          events.flatMap((event, index) => [noises[index], `${JSON.stringify(event)}\r`]),
        ),
      ).toEqual(clean);
    });
    fc.assert(property, fuzzing);
  });

  test('damaged and shuffled, still give text and finite counts', () => {
    const values = fc.oneof(fc.jsonValue({ maxDepth: 2 }), fc.constantFrom(undefined, -1, 1.7e308, 0.5));
    const damaged = fc
      .tuple(fc.constantFrom(...events, refusal(429)), fc.nat(20), values)
      .map((parts) => mutated(...parts));
    const property = fc.property(fc.array(damaged), (lines) => {
      const { answer, transcript, usage } = readAll(read, lines);
      const texts = transcript.flatMap((entry) =>
        entry.type === 'tool' ? [entry.name, entry.input, entry.output] : entry.text,
      );
      const counts = Object.values(usage).filter((count) => count !== undefined);
      return (
        [answer, ...texts].every((text) => typeof text === 'string') &&
        counts.every((count) => Number.isFinite(count) && count >= 0)
      );
    });
    fc.assert(property, fuzzing);
  });

  test('nested past the stack, do not crash the reader', () => {
    const deep = `${'['.repeat(20_000)}${']'.repeat(20_000)}`;
    const lines = events.map((event) => JSON.stringify(event).replace('"command":"ls"', `"deep":${deep}`));
    expect(readAll(read, lines).answer).toBe('Done.');
  });
});

test.each(['model_fallback', 'model_refusal_fallback', 'model_consent_fallback'])(
  'a run of Claude Code with a %s does not count',
  (subtype) => {
    const { read, events } = STREAMS.claude as (typeof STREAMS)[string];
    expect(readAll(read, [{ type: 'system', subtype }, ...events]).end).toMatchObject({ kind: 'error', fatal: false });
  },
);

test.each([
  ['You’ve hit your usage limit. Upgrade to Pro', true],
  ['Quota exceeded. Check your plan and billing details.', true],
  ['Your access token could not be refreshed because your refresh token was already used.', true],
  ["429 You've hit your limit · resets 3pm", true],
  ["429 You've hit your session limit", true],
  ["You're out of extra usage", true],
  ['[API Error: You have exhausted your daily quota on this model.]', true],
  ['429 Quota exceeded for metric: requests, limit: 10. Please retry in 20s.', false],
])('"%s" stops the evaluation: %s', (message, fatal) => {
  const reading = new Reading();
  reading.fail(message);
  expect(reading.end).toMatchObject({ kind: 'error', fatal });
});
