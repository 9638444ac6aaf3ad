import * as z from 'zod';

const filled = z.string().regex(/\S/);
const ignoreCase = z.boolean().optional().describe('Treat capital and small letters alike.');
const pattern = filled.describe('A JavaScript regular expression.');
const flags = z.string().optional().describe('Flags of the regular expression, such as "i" or "ms".');

export const weightingSchema = z.object({
  weight: z.number().positive().optional().describe("Its share in a run's score. The default is 1."),
  required: z.boolean().optional().describe('A run that fails this scores 0, whatever else it passes.'),
});
const weighted = z.strictObject(weightingSchema.shape);

export const checkSchema = z.discriminatedUnion('type', [
  weighted
    .extend({ type: z.literal('contains'), value: z.string().min(1), ignoreCase })
    .describe('The answer holds this text.'),
  weighted
    .extend({ type: z.literal('not-contains'), value: z.string().min(1), ignoreCase })
    .describe('The answer does not hold this text.'),
  weighted.extend({ type: z.literal('regex'), value: pattern, flags }).describe('The answer matches.'),
  weighted.extend({ type: z.literal('not-regex'), value: pattern, flags }).describe('The answer does not match.'),
  weighted
    .extend({ type: z.literal('file-exists'), path: filled })
    .describe("The agent left this file in the run's folder."),
  weighted
    .extend({ type: z.literal('command'), run: filled })
    .describe("This command exits with 0 in the run's folder, after the agent has finished."),
]);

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
