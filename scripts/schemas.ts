import * as z from 'zod';
import { caseFileSchema } from '../workspace/cases/schema';
import { settingsSchema } from '../workspace/settings/settings';

const options = { io: 'input', target: 'draft-7' } as const;
const lenient = { allowComments: true, allowTrailingCommas: true };

/** The JSON schemas that the build writes to `dist/schemas/`, by file name. */
export const schemas = {
  'skillgauge.schema.json': { ...z.toJSONSchema(settingsSchema, options), ...lenient },
  'evals.schema.json': { ...z.toJSONSchema(caseFileSchema, options), ...lenient },
};
