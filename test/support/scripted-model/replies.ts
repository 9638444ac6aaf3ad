import type { Api, ModelRequest } from './requests';

interface Call {
  name: string;
  input: object;
  namespace?: string;
}

export interface Turn {
  text?: string;
  /** Codex puts an MCP server's tools in a `namespace`. */
  calls?: Call[];
  /** Ends as if the reply had met its token limit. */
  truncated?: boolean;
}

/** Every reply claims these. */
const [tokensIn, tokensOut] = [1000, 50];

interface Wire {
  whole: object;
  events: (Record<string, unknown> | '[DONE]')[];
}

type Said = Omit<Turn, 'calls'> & { id: string; model: string; calls: (Call & { id: string })[] };

function chat({ id, model, text, calls, truncated }: Said): Wire {
  const toolCalls = calls.map(({ id, name, input }, index) => ({
    index,
    id,
    type: 'function',
    function: { name, arguments: JSON.stringify(input) },
  }));
  const message = { role: 'assistant', content: text ?? null, ...(calls.length > 0 && { tool_calls: toolCalls }) };
  const finish_reason = truncated ? 'length' : calls.length > 0 ? 'tool_calls' : 'stop';
  const usage = { prompt_tokens: tokensIn, completion_tokens: tokensOut, total_tokens: tokensIn + tokensOut };
  return {
    whole: { id, model, usage, choices: [{ index: 0, message, finish_reason }] },
    events: [
      { id, model, choices: [{ index: 0, delta: message }] },
      { id, model, usage, choices: [{ index: 0, delta: {}, finish_reason }] },
      '[DONE]',
    ],
  };
}

function responses({ id, text, calls }: Said): Wire {
  const output = [
    ...(text ? [{ type: 'message', role: 'assistant', content: [{ type: 'output_text', text }] }] : []),
    ...calls.map(({ id, name, input, namespace }) => ({
      type: 'function_call',
      namespace,
      call_id: id,
      name,
      arguments: JSON.stringify(input),
    })),
  ];
  const usage = { input_tokens: tokensIn, output_tokens: tokensOut, total_tokens: tokensIn + tokensOut };
  return {
    whole: { id, output, usage },
    events: [
      ...output.map((item) => ({ type: 'response.output_item.done', item })),
      { type: 'response.completed', response: { id, usage } },
    ],
  };
}

function anthropic({ id, model, text, calls, truncated }: Said): Wire {
  const content = [...(text ? [{ type: 'text', text }] : []), ...calls.map((call) => ({ type: 'tool_use', ...call }))];
  const stop_reason = truncated ? 'max_tokens' : calls.length > 0 ? 'tool_use' : 'end_turn';
  const usage = { input_tokens: tokensIn, output_tokens: tokensOut };
  const message = { id, type: 'message', role: 'assistant', model, usage };
  const blocks = content.flatMap((block, index) => {
    const [empty, delta] =
      'text' in block
        ? [{ text: '' }, { type: 'text_delta', text: block.text }]
        : [{ input: {} }, { type: 'input_json_delta', partial_json: JSON.stringify(block.input) }];
    return [
      { type: 'content_block_start', index, content_block: { ...block, ...empty } },
      { type: 'content_block_delta', index, delta },
      { type: 'content_block_stop', index },
    ];
  });
  return {
    whole: { ...message, content, stop_reason },
    events: [
      { type: 'message_start', message: { ...message, content: [] } },
      ...blocks,
      { type: 'message_delta', delta: { stop_reason }, usage },
      { type: 'message_stop' },
    ],
  };
}

function gemini({ text, calls, truncated }: Said): Wire {
  const parts = [
    ...(text ? [{ text }] : []),
    ...calls.map(({ name, input }) => ({ functionCall: { name, args: input } })),
  ];
  const whole = {
    candidates: [{ content: { role: 'model', parts }, finishReason: truncated ? 'MAX_TOKENS' : 'STOP' }],
    usageMetadata: {
      promptTokenCount: tokensIn,
      candidatesTokenCount: tokensOut,
      totalTokenCount: tokensIn + tokensOut,
    },
  };
  return { whole, events: [whole] };
}

const FORMATS: Record<Api, (said: Said) => Wire> = { chat, responses, anthropic, gemini };

/** A turn in the wire format that it was asked for in. */
export function writeReply({ api, model, step, stream }: ModelRequest, turn: Turn) {
  const calls = (turn.calls ?? []).map((call, index) => ({ id: `call_${step + index}`, ...call }));
  const { whole, events } = FORMATS[api]({ ...turn, id: `reply_${step}`, model, calls });
  if (!stream) return { type: 'application/json', body: JSON.stringify(whole) };
  const frames = events.map((event) => {
    if (event === '[DONE]') return 'data: [DONE]\n\n';
    return `${event.type ? `event: ${event.type}\n` : ''}data: ${JSON.stringify(event)}\n\n`;
  });
  return { type: 'text/event-stream', body: frames.join('') };
}
