import type { ExtensionContext } from 'vscode';
import { registerCommand } from '../command';
import { currentSkill } from '../current-skill';
import { drillAndShow, showDrills } from './commands';
import { drillMarks } from './marks';
import { DrillTests } from './tests';

const asLine = (line: unknown): number | undefined => (typeof line === 'number' ? line : undefined);

/** Both commands take a SKILL.md and a line, or work on the whole of the current skill. `drill` takes several too. */
export function registerDrills(context: ExtensionContext): void {
  const drillTests = new DrillTests(context);
  context.subscriptions.push(
    drillTests,
    drillMarks(context, (file, drills) => drillTests.show(file, drills)),
  );
  registerCommand(context, 'skillgauge.drill', async (target?: unknown, at?: unknown) => {
    const lines = [at].flat().flatMap((each) => asLine(each) ?? []);
    await drillAndShow({ context, skill: await currentSkill(target) }, { line: lines.length > 0 ? lines : undefined });
  });
  registerCommand(context, 'skillgauge.showDrills', async (target?: unknown, at?: unknown) =>
    showDrills({ context, skill: await currentSkill(target) }, asLine(at)),
  );
}
