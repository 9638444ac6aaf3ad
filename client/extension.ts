import type { ExtensionContext } from 'vscode';
import { ANSWER_COMMAND, answerQuestion } from './app/question';
import { registerAuthoring } from './authoring/register';
import { registerCommand } from './command';
import { registerDrills } from './drills/register';
import { registerEvaluation } from './evaluation/register';
import { registerImprovement } from './improvement/register';
import { registerJobs } from './jobs/register';
import { registerLessons } from './lessons/register';
import { registerLibrary } from './library/register';
import { paletteContexts } from './palette';
import { registerTrace } from './trace/register';

export function activate(context: ExtensionContext): void {
  registerAuthoring(context);
  registerEvaluation(context);
  registerTrace(context);
  registerDrills(context);
  registerImprovement(context);
  registerJobs(context);
  registerLibrary(context);
  registerLessons(context);
  registerCommand(context, ANSWER_COMMAND, answerQuestion);
  context.subscriptions.push(...paletteContexts());
}
