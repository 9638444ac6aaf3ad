import type { ExtensionContext } from 'vscode';
import { registerCommand } from '../command';
import { currentSkill, type SkillLocation } from '../current-skill';
import { exportResults, showAttempts } from './card';
import { checkEdit, improveLibrary, improveSkill } from './improve';

export function registerImprovement(context: ExtensionContext): void {
  const onSkill = (name: string, act: (skill: SkillLocation) => unknown): void =>
    registerCommand(context, `skillgauge.${name}`, async (argument?: unknown) => act(await currentSkill(argument)));
  onSkill('improve', (skill) => improveSkill(context, skill));
  onSkill('improveDescription', (skill) => improveSkill(context, skill, ['--description']));
  onSkill('checkEdit', (skill) => checkEdit(context, skill));
  onSkill('showImprovement', (skill) => showAttempts(context, skill));
  onSkill('exportResults', ({ folder }) => exportResults(context, folder));
  registerCommand(context, 'skillgauge.improveLibrary', (argument?: unknown) => improveLibrary(context, argument));
}
