import { resolve } from 'node:path';
import { text } from 'node:stream/consumers';
import * as z from 'zod';
import { callableProgram } from '../../library/profile/hook-program';
import { enqueue } from '../../library/profile/queue';
import { parseJson, valueOrThrow } from '../../workspace/files/json-file';
import { messageOf } from '../../workspace/user-error';
import { printAside, printJson } from '../terminal-text';

const inputSchema = z.object({
  session_id: z.string().nullish(),
  transcript_path: z.string().nullish(),
  cwd: z.string().nullish(),
});
type HookInput = z.infer<typeof inputSchema>;

export async function sessionStart({ cwd }: HookInput): Promise<void> {
  const { briefing } = await import('../../library/profile/briefing');
  const additionalContext = briefing(cwd || '.', callableProgram());
  printJson(additionalContext ? { hookSpecificOutput: { hookEventName: 'SessionStart', additionalContext } } : {});
}

export function sessionEnd({ cwd, session_id: session, transcript_path: transcript }: HookInput): void {
  if (transcript) enqueue(resolve(cwd || '.', transcript), session || undefined);
}

/** Does nothing inside an evaluation, whose arms must not see the profile. It never fails the host's session. */
export async function runHook(hook: (input: HookInput) => void | Promise<void>): Promise<void> {
  if (process.env.SKILLGAUGE_IN_RUN) return;
  try {
    const input = (process.stdin.isTTY ? '' : await text(process.stdin)).trim() || '{}';
    await hook(valueOrThrow(parseJson(input, inputSchema), 'stdin', input));
  } catch (error) {
    printAside(`skillgauge: ${messageOf(error)}`);
  }
}
