import { type ToolSet, tool } from 'ai';
import * as z from 'zod';
import { clip } from '../../../workspace/excerpt';
import type { Shell } from '../shell/shell';
import type { OfferedSkill } from './prompts';

/** Characters of one result that the model is shown. */
const LONGEST_RESULT = 60_000;

const path = z.string().describe('Absolute, or relative to your folder');

/** The same four tools in both arms. One that fails throws, and the model reads why. */
export function toolsOf(shell: Shell, skills: OfferedSkill[], signal: AbortSignal): ToolSet {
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
      execute: (input) => inTurn(async () => clip(await shell.read(input.path, signal), LONGEST_RESULT)),
    }),
    write: tool({
      description: 'Create or replace a text file.',
      inputSchema: z.object({ path, content: z.string() }),
      execute: (input) =>
        inTurn(async () => {
          await shell.write(input.path, input.content, signal);
          return `Wrote ${input.path}.`;
        }),
    }),
    bash: tool({
      description: `Run a bash command in your folder. ${shell.description}`,
      inputSchema: z.object({ command: z.string() }),
      execute: ({ command }) =>
        inTurn(async () => {
          const result = await shell.exec(command, signal);
          const output = clip(result.output, LONGEST_RESULT);
          if (result.exitCode !== 0) throw new Error(`Exit code ${result.exitCode}\n${output}`);
          return output || '(no output)';
        }),
    }),
    skill: tool({
      description: 'Load the instructions of one of the listed skills.',
      inputSchema: z.object({ name: z.string() }),
      execute: async ({ name }) => {
        const skill = skills.find((each) => each.name === name);
        if (!skill) throw new Error(`There is no skill named "${name}".`);
        return `${skill.body}\n\nThe skill's files are in ${skill.folder}.`;
      },
    }),
  };
}
