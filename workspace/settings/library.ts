import * as z from 'zod';

export const librarySettings = z.strictObject({
  folder: z
    .string()
    .trim()
    .min(1)
    .default('skills')
    .describe('Where `admit` puts a skill, from the folder of this file.'),
  admitFailOn: z
    .enum(['error', 'warning'])
    .default('error')
    .describe('The mildest finding that keeps a skill from being admitted.'),
  contextTokens: z
    .int()
    .positive()
    .optional()
    .describe("The context window of the agents' model, which sets the hosts' budgets for the list of skills."),
});
