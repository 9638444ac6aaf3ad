import * as z from 'zod';
import { t } from '../../../workspace/locale';
import { totalUsage } from '../usage';
import { amount, eventReader, type Reading } from './reading';

const tokens = amount.catch(0);
const resultText = z.union([
  z.string(),
  z.array(z.object({ text: z.string().default('') })).transform((parts) => parts.map(({ text }) => text).join('\n')),
]);

const block = z.discriminatedUnion('type', [
  z.object({ type: z.literal('text'), text: z.string() }),
  z.object({ type: z.literal('tool_use'), id: z.string(), name: z.string(), input: z.unknown() }),
  z.object({
    type: z.literal('tool_result'),
    tool_use_id: z.string(),
    content: resultText.catch(''),
    is_error: z.boolean().catch(false),
  }),
]);

const message = z.object({
  type: z.enum(['assistant', 'user']),
  message: z.object({ content: z.array(block.optional().catch(undefined)) }),
});

const system = z.object({
  type: z.literal('system'),
  subtype: z.string(),
  skills: z.array(z.string()).optional(),
  error: z.string().catch(''),
});

const result = z.object({
  type: z.literal('result'),
  subtype: z.string(),
  is_error: z.boolean(),
  result: z.string().catch(''),
  errors: z.array(z.string()).catch([]),
  api_error_status: z.number().nullish(),
  total_cost_usd: amount.optional(),
  usage: z
    .object({
      input_tokens: tokens,
      cache_creation_input_tokens: tokens,
      cache_read_input_tokens: tokens,
      output_tokens: tokens,
    })
    .optional(),
});

function takeMessage({ type, message: { content } }: z.infer<typeof message>, reading: Reading): void {
  for (const part of content) {
    if (part?.type === 'text' && type === 'assistant') reading.say(part.text);
    if (part?.type === 'tool_use') reading.call(part.id, part.name, part.input);
    if (part?.type === 'tool_result') reading.returned(part.tool_use_id, part.content, part.is_error);
  }
}

function takeSystem({ subtype, skills, error }: z.infer<typeof system>, reading: Reading): void {
  if (subtype === 'init') reading.skills = skills;
  if (subtype === 'api_retry') reading.retrying = error || subtype;
  if (/^model_(refusal_|consent_)?fallback$/.test(subtype)) {
    reading.fail(
      t(
        'It switched to another model by itself, so the run does not count.',
        '它自行切换到了另一个模型，因此本次运行不计入。',
      ),
    );
  }
}

/** A failed request still has the subtype `success`, so `is_error` decides. */
function takeResult(event: z.infer<typeof result>, reading: Reading): void {
  const { usage, subtype } = event;
  const ofTurn = {
    inputTokens: usage && usage.input_tokens + usage.cache_creation_input_tokens + usage.cache_read_input_tokens,
    outputTokens: usage?.output_tokens,
  };
  // Its cost is that of the whole conversation so far.
  reading.usage = { ...totalUsage([reading.earlierUsage, ofTurn]), costUsd: event.total_cost_usd };
  if (reading.end?.kind === 'error') return;
  if (subtype === 'error_max_turns') reading.end = { kind: 'exhausted', limit: 'turns' };
  else if (event.is_error)
    reading.fail([event.api_error_status, event.result || subtype, ...event.errors].filter(Boolean).join(' '));
  else Object.assign(reading, { answer: event.result, end: { kind: 'answered' } });
}

export const readClaudeEvent = eventReader(
  z.discriminatedUnion('type', [message, system, result]),
  (event, reading) => {
    if (event.type === 'system') takeSystem(event, reading);
    else if (event.type === 'result') takeResult(event, reading);
    else takeMessage(event, reading);
  },
);
