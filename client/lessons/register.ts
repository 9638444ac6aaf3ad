import type { ExtensionContext } from 'vscode';
import { registerCommand } from '../command';
import { changeHooks } from './hooks';
import { showProfile } from './profile';
import { searchLessons } from './search';
import { proposeLesson, publishLesson, syncLessons } from './sharing';
import { draftLesson, newLesson, type RunReference } from './writing';

export function registerLessons(context: ExtensionContext): void {
  registerCommand(context, 'skillgauge.searchLessons', () => searchLessons(context));
  registerCommand(context, 'skillgauge.newLesson', () => newLesson(context));
  registerCommand(context, 'skillgauge.draftLesson', (run?: RunReference) => draftLesson(context, run));
  registerCommand(context, 'skillgauge.proposeLesson', () => proposeLesson(context));
  registerCommand(context, 'skillgauge.publishLesson', () => publishLesson(context));
  registerCommand(context, 'skillgauge.syncLessons', () => syncLessons(context));
  registerCommand(context, 'skillgauge.showProfile', () => showProfile(context));
  registerCommand(context, 'skillgauge.installHooks', () => changeHooks(context, 'addHooks'));
  registerCommand(context, 'skillgauge.uninstallHooks', () => changeHooks(context, 'removeHooks'));
}
