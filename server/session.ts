import type { Connection } from 'vscode-languageserver';
import type { Abilities } from './abilities';
import type { EditorSettings } from './editor-settings';
import type { OpenFiles } from './open-files';

/** What the features share. */
export interface Session {
  connection: Connection;
  files: OpenFiles;
  abilities: Abilities;
  settings: EditorSettings;
}
