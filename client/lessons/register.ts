import type { ExtensionContext } from 'vscode';
import { registerHookCommands } from './hooks';
import { registerProfileCommands } from './profile';
import { registerLessonSearch } from './search';
import { registerLessonSharing } from './sharing';
import { registerLessonWriting } from './writing';

export function registerLessons(context: ExtensionContext): void {
  registerLessonSearch(context);
  registerLessonWriting(context);
  registerLessonSharing(context);
  registerProfileCommands(context);
  registerHookCommands(context);
}
