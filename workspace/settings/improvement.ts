import * as z from 'zod';

export const MAX_ROUNDS = 10;

export const improvementSettings = z.strictObject({
  rounds: z.int().min(1).max(MAX_ROUNDS).default(3).describe('The most rounds in one loop. They share the error rate.'),
  minGain: z
    .number()
    .min(0)
    .default(1)
    .describe('A round that gains fewer points of the score ends the loop. With 0, every round is used.'),
  allowedText: z
    .array(z.string().trim().min(1))
    .default([])
    .describe('Text that a candidate may share with the cases, such as a heading that every answer must have.'),
});

export type ImprovementSettings = z.infer<typeof improvementSettings>;
