import * as z from 'zod';
import { shellWord } from '../../workspace/shell-quoting';
import type { ToolTurn } from '../transcripts/turn';

/** What a call does, whichever host names the tool. */
export type ToolUse =
  | { kind: 'shell'; line: string; folder?: string }
  | { kind: 'read'; paths: string[] }
  | { kind: 'edit'; path: string; text: string }
  | { kind: 'other' };

const SHELL =
  /^(?:bash(?:_command)?|powershell|(?:local_)?shell(?:_command)?|run_shell_command|command_execution|exec_command|execute_bash|terminal)$/i;
const READ = /^(?:read(?:_?file|_many_files)?|view(?:_image)?|grep(?:_search)?|search_file_content)$/i;
const EDIT = /^(?:write(?:_file)?|(?:multi|notebook)?edit|replace|create|apply_patch|file_change)$/i;
const PATCHED_FILE = /\*\*\* (?:Add|Update) File: (.+?)(?:$|\\n)/m;

const text = z.string().optional().catch(undefined);
const words = z.array(z.string()).optional().catch(undefined);
const inputSchema = z.object({
  command: z.union([z.string(), z.array(z.string())]).optional(),
  cmd: text,
  keystrokes: text,
  workdir: text,
  dir_path: text,
  file_path: text,
  filePath: text,
  absolute_path: text,
  path: text,
  paths: words,
  include: words,
  changes: z.array(z.object({ path: z.string() })).catch([]),
});

function fieldsOf(input: string): Partial<z.infer<typeof inputSchema>> | undefined {
  try {
    return input.startsWith('{') ? inputSchema.parse(JSON.parse(input)) : undefined;
  } catch {
    return undefined;
  }
}

export function toolUseOf({ name, input }: ToolTurn): ToolUse {
  if (SHELL.test(name)) {
    // Codex's stream gives the bare command line.
    const { command, cmd, keystrokes, workdir, dir_path } = fieldsOf(input) ?? { command: input };
    const line = Array.isArray(command) ? command.map(shellWord).join(' ') : (command ?? cmd ?? keystrokes ?? '');
    return { kind: 'shell', line, folder: workdir ?? dir_path };
  }
  if (!READ.test(name) && !EDIT.test(name)) return { kind: 'other' };
  const fields = fieldsOf(input) ?? {};
  const path = fields.file_path ?? fields.filePath ?? fields.absolute_path ?? fields.path;
  if (READ.test(name)) return { kind: 'read', paths: fields.paths ?? fields.include ?? (path ? [path] : []) };
  return { kind: 'edit', path: path ?? fields.changes?.[0]?.path ?? PATCHED_FILE.exec(input)?.[1] ?? '', text: input };
}
