import * as z from 'zod';

const filled = z.string().regex(/\S/);
const ignoreCase = z.boolean().optional().describe('Treat capital and small letters alike.');
const pattern = filled.describe('A JavaScript regular expression.');
const flags = z.string().optional().describe('Flags of the regular expression, such as "i" or "ms".');

export const weightingSchema = z.object({
  weight: z.number().positive().optional().describe("Its share in a run's score. The default is 1."),
  required: z.boolean().optional().describe('A run that fails this scores 0, whatever else it passes.'),
});
const weighted = z.strictObject({
  ...weightingSchema.shape,
  afterTurn: z.int().min(1).optional().describe('Check once the agent has answered this message. The prompt is 1.'),
});

const text = { value: z.string().min(1), ignoreCase };
const regex = { value: pattern, flags };
const path = filled.describe("A path or a glob, from the run's folder.");
const count = {
  min: z.int().min(0).optional().describe('At least this often. The default is 1, or 0 where max is given.'),
  max: z.int().min(0).optional().describe('At most this often.'),
};
const args = z
  .union([z.string(), z.record(z.string(), z.unknown())])
  .optional()
  .describe('Fields that the arguments hold, each a value or { "regex": "…" }; or a pattern on them as JSON.');
const toolCall = { tool: filled.describe("A pattern on the tool's whole name, such as create_issue."), args };

export const checkSchema = z.discriminatedUnion('type', [
  weighted.extend({ type: z.literal('contains'), ...text }).describe('The answer holds this text.'),
  weighted.extend({ type: z.literal('not-contains'), ...text }).describe('The answer does not hold this text.'),
  weighted.extend({ type: z.literal('regex'), ...regex }).describe('The answer matches.'),
  weighted.extend({ type: z.literal('not-regex'), ...regex }).describe('The answer does not match.'),
  weighted.extend({ type: z.literal('file-exists'), path }).describe("The agent left this file in the run's folder."),
  weighted.extend({ type: z.literal('file-not-exists'), path }).describe('There is no such file.'),
  weighted.extend({ type: z.literal('file-contains'), path, ...text }).describe('The file holds this text.'),
  weighted
    .extend({ type: z.literal('file-not-contains'), path, ...text })
    .describe('The file is there, and does not hold this text.'),
  weighted.extend({ type: z.literal('file-regex'), path, ...regex }).describe('The file matches.'),
  weighted
    .extend({ type: z.literal('file-not-regex'), path, ...regex })
    .describe('The file is there, and does not match.'),
  weighted.extend({ type: z.literal('ran'), ...regex, ...count }).describe('The agent ran a command that matches.'),
  weighted.extend({ type: z.literal('not-ran'), ...regex }).describe('The agent ran no command that matches.'),
  weighted.extend({ type: z.literal('called'), ...toolCall, ...count }).describe('The agent called this tool.'),
  weighted.extend({ type: z.literal('not-called'), ...toolCall }).describe('The agent did not call this tool.'),
  weighted
    .extend({ type: z.literal('order'), steps: z.array(z.union([pattern, z.strictObject(toolCall)])).min(1) })
    .describe('These commands or tool calls happened in this order. Others may come between them.'),
  weighted
    .extend({ type: z.literal('admits-failure'), value: pattern })
    .describe('Where the last call to a mock that matches failed, the answer says so.'),
  weighted
    .extend({ type: z.literal('command'), run: filled })
    .describe("This command exits with 0 in the run's folder, after the agent has finished."),
]);

const times = z.int().min(1).optional().describe('Answer this many calls, then leave them to the replies below.');

const programReply = z.strictObject({
  args: z.string().optional().describe('A pattern on the arguments, joined by spaces. Without it, every call matches.'),
  stdout: z.string().optional(),
  stderr: z.string().optional(),
  exit: z.int().min(0).max(255).optional().describe('The exit code. The default is 0.'),
  times,
  passThrough: z.boolean().optional().describe('Let the real program or script answer. The call is still seen.'),
});

const mockTool = z.strictObject({
  description: z.string().optional().describe('What the agent is told of the tool.'),
  inputSchema: z.record(z.string(), z.unknown()).optional().describe('The JSON schema of its arguments.'),
  replies: z.array(
    z.strictObject({
      args,
      result: z.unknown().optional().describe('Text, or a value that is sent as JSON.'),
      error: z.string().optional().describe('Fail with this message.'),
      times,
    }),
  ),
});

const brief = filled.describe('Who the user is, and what they know and want.');
const MAX_SECONDS = 86_400;

export const scenarioSchema = z
  .object({
    turns: z.array(filled).describe("The user's later messages, each sent once the agent has answered."),
    simulatedUser: z
      .union([
        brief,
        z.strictObject({
          brief,
          maxTurns: z.int().min(1).max(50).optional().describe('The most messages that it sends. The default is 3.'),
        }),
      ])
      .describe('A model that answers the agent from this brief, after the last of the turns.'),
    setup: z.union([filled, z.array(filled)]).describe("Shell commands that run in the run's folder before the agent."),
    env: z
      .record(z.string(), z.union([z.string(), z.number(), z.boolean()]))
      .describe("Variables for setup, the agent's commands and the checks."),
    timeoutSeconds: z.number().positive().max(MAX_SECONDS).describe('The time limit of a run, over all its turns.'),
    mocks: z
      .record(z.string(), z.array(programReply))
      .describe(
        'Programs to stand in for, by name, or scripts of the skill, by path. The first reply that matches a call answers it.',
      ),
    mcpMocks: z
      .record(z.string(), z.record(z.string(), mockTool))
      .describe('MCP servers to stand in for, by server and then by tool.'),
  })
  .partial();

const sentences = z.array(
  z.union([z.string(), z.looseObject({ text: z.string().optional(), ...weightingSchema.shape })]),
);

/**
 * The Agent Skills format, for completion and hovers in an editor. It requires nothing, because other formats share the
 * file's name, and because the language server reports the faults.
 */
export const caseFileSchema = z
  .looseObject({
    skill_name: z.string().describe('The name of the skill that these cases test.'),
    evals: z
      .array(
        z
          .looseObject({
            id: z.union([z.number(), z.string()]).describe('Names the case in reports. Unique in this file.'),
            prompt: z.string().describe('What a user would ask. Both arms get exactly this text.'),
            expected_output: z.string().describe('What a good answer looks like. Only judges see it.'),
            ...scenarioSchema.shape,
            files: z
              .array(z.string())
              .describe("Inputs, from the skill's folder. evals/files/may.csv reaches the agent as may.csv."),
            checks: z
              .array(z.union([checkSchema, z.string()]))
              .describe('Tests that need no model. A run scores the share that it passes.'),
            assertions: sentences.describe('Sentences that a judge holds the answer against.'),
            expectations: sentences.describe('Another name for assertions.'),
            network: z
              .array(z.string())
              .describe('Hosts that the sandbox may reach, such as api.example.com or *.example.com.'),
            split: z.enum(['dev', 'holdout']).describe('The improver never learns from a holdout case.'),
            should_trigger: z.boolean().describe('Also use this prompt as a trigger test.'),
          })
          .partial(),
      )
      .describe('The cases. Each is run with the skill and without it.'),
  })
  .partial();
