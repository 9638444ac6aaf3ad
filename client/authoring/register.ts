import type { ExtensionContext } from 'vscode';
import { registerCommand } from '../command';
import { showBreakdown } from './breakdown';
import { newSkill } from './new-skill';
import { registerReview } from './review';
import { registerRulePage } from './rule-page';
import { registerScoreBar } from './score-bar';
import { ServerLink } from './server-link';
import { followWalkthrough, openWalkthrough } from './walkthrough';

export function registerAuthoring(context: ExtensionContext): void {
  const server = new ServerLink(context);
  context.subscriptions.push(server, followWalkthrough(context));
  registerScoreBar(context, server);
  registerRulePage(context);
  registerReview(context);
  registerCommand(context, 'skillgauge.getStarted', () => openWalkthrough(context));
  registerCommand(context, 'skillgauge.showScore', (skill?: unknown) => showBreakdown(server, skill));
  registerCommand(context, 'skillgauge.newSkill', (folder?: unknown) => newSkill(context, folder));
  registerCommand(context, 'skillgauge.restartServer', () => server.restart());
}
