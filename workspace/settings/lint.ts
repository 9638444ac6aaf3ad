import * as z from 'zod';
import { HOST_IDS } from '../../rubric/hosts/ids';
import { RULE_IDS } from '../../rubric/rules/ids';

/** The top-level keys of skillgauge.json that steer linting. */
export const lintSettings = {
  hosts: z
    .array(z.enum(HOST_IDS))
    .default([])
    .describe("The hosts that these skills are for. With none, each skill's folder tells its host."),
  rules: z
    .partialRecord(z.enum(RULE_IDS), z.enum(['error', 'warning', 'info', 'off']))
    .default({})
    .describe('The level of each rule, by its id. A rule that is off costs no points.'),
  extraPhrases: z
    .array(z.string().trim().min(1))
    .default([])
    .describe('More phrases for vague-wording. They are plain text, not patterns.'),
  baseline: z
    .string()
    .trim()
    .min(1)
    .optional()
    .describe('A file of accepted findings, from the folder of this file. Only other findings are reported.'),
  ignore: z
    .array(z.string().trim().min(1))
    .default([])
    .describe('Skills to leave unchecked, as globs from the folder of this file.'),
};
