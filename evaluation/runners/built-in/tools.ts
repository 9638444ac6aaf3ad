import { posix } from 'node:path';
import { type ToolSet, tool } from 'ai';
import type { Bash } from 'just-bash';
import * as z from 'zod';
import { clip } from '../outgoing';
import type { OfferedSkill } from './prompts';
import { WORK } from './sandbox';

/** Characters of one result that the model is shown. */
const LONGEST_RESULT = 60_000;

const path = z.string().describe(`Absolute, or relative to ${WORK}`);

/** The same four tools in both arms. One that fails throws, and the model reads why. */
export function toolsOf(shell: Bash, skill: OfferedSkill | undefined, signal: AbortSignal): ToolSet {
  const resolved = (given: string): string => posix.resolve(WORK, given);
  // The calls of one reply would otherwise race, and models expect "write, then run" to happen in that order.
  let previous: Promise<unknown> = Promise.resolve();
  const inTurn = (work: () => Promise<string>): Promise<string> => {
    const result = previous.then(() => signal.throwIfAborted()).then(work);
    previous = result.catch(() => undefined);
    return result;
  };
  return {
    read: tool({
      description: 'Read a text file.',
      inputSchema: z.object({ path }),
      execute: (input) => inTurn(async () => clip(await shell.fs.readFile(resolved(input.path)), LONGEST_RESULT)),
    }),
    write: tool({
      description: 'Create or replace a text file.',
      inputSchema: z.object({ path, content: z.string() }),
      execute: (input) =>
        inTurn(async () => {
          await shell.fs.writeFile(resolved(input.path), input.content);
          return `Wrote ${resolved(input.path)}.`;
        }),
    }),
    bash: tool({
      description: `Run a bash command in ${WORK}. Coreutils, grep, sed, awk and jq exist; Python, Node, git and the network do not.`,
      inputSchema: z.object({ command: z.string() }),
      execute: ({ command }) =>
        inTurn(async () => {
          const { stdout, stderr, exitCode } = await shell.exec(command, { signal, rawScript: true });
          const output = clip(stdout + stderr, LONGEST_RESULT);
          if (exitCode !== 0) throw new Error(`Exit code ${exitCode}\n${output}`);
          return output || '(no output)';
        }),
    }),
    skill: tool({
      description: 'Load the instructions of one of the listed skills.',
      inputSchema: z.object({ name: z.string() }),
      execute: async ({ name }) => {
        if (!skill || name !== skill.name) throw new Error(`There is no skill named "${name}".`);
        return `${skill.body}\n\nThe skill's files are in ${skill.folder}.`;
      },
    }),
  };
}
