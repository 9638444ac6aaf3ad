import { commands, type ExtensionContext, Uri } from 'vscode';
import type { ListedEntry } from '../../library/ledger/overview';
import { evidenceChanged } from '../app/requests';
import { registerCommand } from '../command';
import { currentSkill } from '../current-skill';
import { admitSkill } from './admit';
import { curateLibrary, restoreArchived } from './curate';
import { distillSkill } from './distill';
import { recordPrediction, settleEntry, shareLedger } from './ledger-commands';
import { ledgerView } from './ledger-view';
import { showLibrary } from './library-page';
import { evaluateStale } from './reevaluate';
import { skillsView } from './skills-view';
import type { Row } from './tree';

export function registerLibrary(context: ExtensionContext): void {
  const views = [skillsView(context), ledgerView(context)];
  context.subscriptions.push(
    evidenceChanged.event(() => {
      for (const view of views) view.outdate();
    }),
  );
  // What these change may lie in the home folder, or in a folder that nothing watches yet.
  const changing = <Argument>(name: string, work: (argument?: Argument) => unknown): void =>
    registerCommand(context, `skillgauge.${name}`, async (argument?: Argument) => {
      try {
        await work(argument);
      } finally {
        evidenceChanged.fire();
      }
    });
  registerCommand(context, 'skillgauge.showLibrary', () => showLibrary(context));
  changing('refreshLibrary', () => {});
  changing('reevaluate', () => evaluateStale(context));
  changing('evaluateListed', (row?: Row<string>) => commands.executeCommand('skillgauge.evaluate', row?.subject));
  changing('resumeListed', (row?: Row<string>) => commands.executeCommand('skillgauge.resume', row?.subject));
  changing('improveListed', (row?: Row<string>) => commands.executeCommand('skillgauge.improve', row?.subject));
  changing('admit', async (given?: Row<string>) => admitSkill(context, await currentSkill(given?.subject ?? given)));
  changing('curate', () => curateLibrary(context));
  changing('restore', (row?: Row<string>) => restoreArchived(context, row?.subject));
  changing('distill', (given?: unknown) => distillSkill(context, given instanceof Uri ? given : undefined));
  changing('distillEntry', (row?: Row<ListedEntry>) => distillSkill(context, undefined, row?.subject));
  changing('recordPrediction', () => recordPrediction(context));
  changing('settleEntry', (row?: Row<ListedEntry>) => settleEntry(context, row?.subject));
  changing('shareLedger', () => shareLedger(context));
}
