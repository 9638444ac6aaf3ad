import * as z from 'zod';

export const librarySettings = z.strictObject({});
