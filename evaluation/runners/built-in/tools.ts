import { jsonSchema, type ToolSet, tool } from 'ai';
import * as z from 'zod';
import { clip } from '../../../workspace/excerpt';
import { messageOf } from '../../../workspace/user-error';
import type { Mocks } from '../mocks/mocks';
import type { RunRequest } from '../runner';
import type { Shell } from '../shell/shell';
import type { OfferedSkill } from './prompts';

/** Characters of one result that the model is shown. */
const LONGEST_RESULT = 60_000;

const path = z.string().describe('Absolute, or relative to your folder');

/** One that fails throws, and the model reads why. */
function ownTools(shell: Shell, skills: OfferedSkill[], mocked: string[], signal: AbortSignal): ToolSet {
  const alsoThere = mocked.length > 0 ? ` These work all the same: ${mocked.join(', ')}.` : '';
  return {
    read: tool({
      description: 'Read a text file.',
      inputSchema: z.object({ path }),
      execute: async (input) => clip(await shell.read(input.path, signal), LONGEST_RESULT),
    }),
    write: tool({
      description: 'Create or replace a text file.',
      inputSchema: z.object({ path, content: z.string() }),
      execute: async (input) => {
        await shell.write(input.path, input.content, signal);
        return `Wrote ${input.path}.`;
      },
    }),
    bash: tool({
      description: `Run a bash command in your folder. ${shell.description}${alsoThere}`,
      inputSchema: z.object({ command: z.string() }),
      execute: async ({ command }) => {
        const result = await shell.exec(command, signal);
        const output = clip(result.output, LONGEST_RESULT);
        if (result.exitCode !== 0) throw new Error(`Exit code ${result.exitCode}\n${output}`);
        return output || '(no output)';
      },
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

/** Named as Claude Code names them, in the characters that every provider allows. */
function mcpTools(mocks: Mocks): ToolSet {
  const entries = mocks.tools.map(({ server, name, description, inputSchema }) => [
    `mcp__${server}__${name}`.replaceAll('.', '_'),
    tool({
      description,
      inputSchema: jsonSchema(inputSchema),
      execute: async (input) => {
        const { text, failed } = mocks.callTool(server, name, input);
        if (failed) throw new Error(text);
        return text;
      },
    }),
  ]);
  return Object.fromEntries(entries);
}

/** The same tools in both arms: the agent's own four, and those of the case's mocked servers. */
export function toolsOf(
  shell: Shell,
  skills: OfferedSkill[],
  { mocks, onToolCall }: Pick<RunRequest, 'mocks' | 'onToolCall'>,
  signal: AbortSignal,
): ToolSet {
  const tools = { ...ownTools(shell, skills, mocks?.replaced ?? [], signal), ...(mocks && mcpTools(mocks)) };
  // The calls of one reply would otherwise race, and models expect "write, then run" to happen in that order.
  let previous: Promise<unknown> = Promise.resolve();
  for (const [name, each] of Object.entries(tools)) {
    const { execute } = each;
    each.execute = (input, options) => {
      const report = (output: string, failed: boolean): void =>
        onToolCall?.({ type: 'tool', name, input: JSON.stringify(input), output, failed });
      const result = previous.then(() => signal.throwIfAborted()).then(() => execute?.(input, options));
      previous = result.then(
        (output) => report(String(output), false),
        (error) => report(messageOf(error), true),
      );
      return result;
    };
  }
  return tools;
}
