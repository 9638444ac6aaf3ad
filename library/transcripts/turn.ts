import * as z from 'zod';

export interface ToolTurn {
  role: 'tool';
  name: string;
  input: string;
  output: string;
  failed: boolean;
}

/** `user` is only what the person typed. `unknown` is plain text that does not say who speaks. */
export type Turn = { role: 'user' | 'assistant' | 'unknown'; text: string; at?: string } | ToolTurn;

export interface Transcript {
  format: 'claude' | 'codex' | 'gemini' | 'atif' | 'text';
  turns: Turn[];
  /** The numbers of the lines that are not valid JSON, where there are any. */
  damaged?: number[];
}

/** What hosts write into a message under the user's name. */
const HOST_TAGS = [
  'system-reminder',
  'command-(?:name|message)',
  'local-command-[a-z]+',
  'bash-(?:input|stdout|stderr)',
  'ide_[a-z_]+',
  '[a-z-]+-hook',
  '(?:task|subagent)[-_]notification',
  '(?:environment|session|hook)_context',
  'user_(?:instructions|shell_command)',
  'turn_aborted',
  'state_snapshot',
  'skill',
].join('|');
const HOST_BLOCK = new RegExp(`<(${HOST_TAGS})>[^]*?(?:</\\1>|$)|</?command-args>`, 'g');
const HOST_MESSAGE = /^(?:# AGENTS\.md instructions|\[Request interrupted by user|Base directory for this skill:)/;

export const timestamp = z.string().optional().catch(undefined);
const textPart = z.object({ text: z.string(), thought: z.literal(false).optional() });

/** The texts of a message's content, which every host writes as a string or as a list of parts. */
export function textsOf(content: unknown): string[] {
  return [content]
    .flat()
    .flatMap((part) => (typeof part === 'string' ? part : (textPart.safeParse(part).data?.text ?? [])));
}

/** A message as a turn, or as none where nobody said anything in it. */
function spoken(role: 'user' | 'assistant', content: unknown, at?: string): Turn[] {
  const typed = (text: string): string => (HOST_MESSAGE.test(text.trimStart()) ? '' : text.replace(HOST_BLOCK, ''));
  const texts = textsOf(content).map((text) => (role === 'user' ? typed(text) : text).trim());
  const text = texts.filter(Boolean).join('\n');
  return text ? [{ role, text, at }] : [];
}

/** A call whose result has not been read yet. */
export function toolCall(name: string, input: unknown): ToolTurn {
  const text = typeof input === 'string' ? input : JSON.stringify(input ?? {});
  return { role: 'tool', name, input: text, output: '', failed: false };
}

/** Hears a log's records as they are read. A message's content is as the host wrote it. */
export interface Listener {
  message(role: 'user' | 'assistant', content: unknown, at?: string): void;
  call(id: string, name: string, input: unknown): void;
  returned(id: string, output: string, failed: boolean): void;
}

/** Tells a listener what one record holds, and returns whether it knew the record. */
export type RecordReader = (record: unknown, listener: Listener) => boolean;

export function turnsIn(records: unknown[], read: RecordReader): Turn[] {
  const turns: Turn[] = [];
  const calls = new Map<string, ToolTurn>();
  const listener: Listener = {
    message: (role, content, at) => turns.push(...spoken(role, content, at)),
    call(id, name, input) {
      const turn = toolCall(name, input);
      calls.set(id, turn);
      turns.push(turn);
    },
    returned: (id, output, failed) => Object.assign(calls.get(id) ?? {}, { output, failed }),
  };
  for (const record of records) read(record, listener);
  return turns;
}

/** Keeps the values that match a schema. Hosts add kinds of record with every release, so the others are skipped. */
export function shaped<Value>(values: unknown, schema: z.ZodType<Value>): Value[] {
  return [values].flat().flatMap((value) => schema.safeParse(value).data ?? []);
}
