import { join } from 'node:path';
import * as z from 'zod';
import { parseDataText } from '../cases/data-text';
import { parseJson, valueOrThrow } from '../files/json-file';
import { optionalText } from '../files/text-file';
import { projectRoot, SETTINGS_FILE } from '../project';
import { evaluationSettings } from './evaluation';
import { improvementSettings } from './improvement';
import { librarySettings } from './library';
import { lintSettings } from './lint';
import { runnerSettings } from './runner';

export const settingsSchema = z.strictObject({
  $schema: z.string().optional(),
  version: z.literal(1).default(1).describe('The version of this format.'),
  ...lintSettings,
  runner: runnerSettings.prefault({}),
  evaluation: evaluationSettings.prefault({}),
  improvement: improvementSettings.prefault({}),
  library: librarySettings.prefault({}),
});

export type Settings = z.infer<typeof settingsSchema>;

/** The settings of the project that holds a folder; the defaults where it has none. */
export function loadSettings(folder: string): Settings {
  const path = join(projectRoot(folder), SETTINGS_FILE);
  const text = optionalText(path).trimEnd() || '{}';
  // It refuses what the schema cannot see: a key that is written twice, and nesting that overflows the stack.
  valueOrThrow(parseDataText(path, text), path, text);
  return valueOrThrow(parseJson(text, settingsSchema), path, text);
}
