import * as z from 'zod';

export const improvementSettings = z.strictObject({});
