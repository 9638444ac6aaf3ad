import * as z from 'zod';

const versionOne = z.looseObject({ version: z.literal(1) });

/** Version 1 counted a run only if it passed every grade. Its evaluations are still read so, and keep their verdicts. */
function upgraded(stored: unknown): unknown {
  const { data } = versionOne.safeParse(stored);
  return data ? { ...data, version: 2, scoring: 'all-or-nothing' } : stored;
}

/** Reads an evaluation, or its setup, of this or any earlier version. */
export function withMigration<Value>(schema: z.ZodType<Value>): z.ZodType<Value> {
  return z.preprocess(upgraded, schema);
}
