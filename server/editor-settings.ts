import * as z from 'zod';
import { HOST_IDS } from '../rubric/hosts/ids';

/** The `skillgauge` section of the editor's settings. */
export const editorSettingsSchema = z.object({
  /** Stands for `--host`. */
  hosts: z.array(z.enum(HOST_IDS)).default([]),
  showTokenCost: z.boolean().default(true),
});

export type EditorSettings = z.infer<typeof editorSettingsSchema>;
