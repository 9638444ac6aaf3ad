import * as z from 'zod';
import { readOpenCodeEvent } from '../../evaluation/runners/agents/opencode-events';
import { forEvents } from './events';
import { type RecordReader, shaped } from './turn';

const message = z.object({ info: z.object({ role: z.enum(['user', 'assistant']) }), parts: z.array(z.unknown()) });
const session = z.object({ info: z.object({}), messages: z.array(z.unknown()) });
const toolPart = z.looseObject({ type: z.literal('tool') });

/** What `opencode export` writes. A tool's part is the one that its stream output wraps in an event. */
export const readOpenCodeExport: RecordReader = (record, listener) => {
  const messages = session.safeParse(record).data?.messages;
  const readEvent = forEvents(readOpenCodeEvent);
  for (const { info, parts } of shaped(messages, message)) {
    listener.message(info.role, parts);
    for (const part of shaped(parts, toolPart)) readEvent({ type: 'tool_use', part }, listener);
  }
  return messages !== undefined;
};
