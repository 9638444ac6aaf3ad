import * as z from 'zod';

export const evaluationSettings = z.strictObject({});
