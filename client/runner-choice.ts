import { type ExtensionContext, ProgressLocation, window } from 'vscode';
import type { RunnerListing } from '../cli/runners/list';
import type { FoundRunner } from '../evaluation/runners/discovery';
import type { RunnerChoice } from '../workspace/settings/runner';
import { askForKey, keyedEndpointFlags } from './api-key';
import { runCliJson } from './cli-task';
import { t } from './locale';
import { pickRunner, withEditorModels } from './runner-picker';

/** Kept for the workspace and never in a file, since a model that one author has another may lack. */
const REMEMBERED = 'runner.v1';

function findRunners(context: ExtensionContext, folder: string): Thenable<RunnerListing> {
  const title = t('Looking for models and agents', '正在查找模型和智能体');
  return window.withProgress({ location: ProgressLocation.Window, title }, () =>
    runCliJson<RunnerListing>(context, { args: ['runners', folder], cwd: folder }),
  );
}

function flagsOf({ name, command, baseUrl, model, api }: RunnerChoice): string[] {
  const flags = { '--runner': name, '--command': command, '--base-url': baseUrl, '--model': model, '--api': api };
  return Object.entries(flags).flatMap(([flag, value]) => (value ? [flag, value] : []));
}

async function pickAndRemember(context: ExtensionContext, offers: FoundRunner[]): Promise<RunnerChoice> {
  const choice = await pickRunner(context, offers);
  await context.workspaceState.update(REMEMBERED, Object.keys(choice).length > 0 ? choice : undefined);
  return choice;
}

/** "Choose Runner". Picking the project's settings forgets the author's own choice. */
export async function chooseRunner(context: ExtensionContext, folder: string): Promise<void> {
  const { configured, found } = await findRunners(context, folder);
  const detail = [configured?.name, configured?.model, configured?.command].filter(Boolean).join(' · ');
  const settings = configured
    ? [{ label: t('As skillgauge.json says', '按 skillgauge.json 的设置'), detail, choice: {} }]
    : [];
  const choice = await pickAndRemember(context, [...settings, ...(await withEditorModels(found))]);
  if (choice.name) return;
  for (const baseUrl of new Set([configured?.baseUrl, configured?.judge?.baseUrl])) {
    if (baseUrl) await askForKey(context, baseUrl);
  }
}

/**
 * The runner's flags for a command: the author's last choice, else the project's settings, else they are asked. With
 * `optional`, a machine that has no model gives `[]` and no question.
 */
export async function runnerArgs(
  context: ExtensionContext,
  folder: string,
  { optional = false } = {},
): Promise<string[]> {
  const remembered = context.workspaceState.get<RunnerChoice>(REMEMBERED);
  if (remembered) return flagsOf(remembered);
  const { configured, found } = await findRunners(context, folder);
  if (configured) return keyedEndpointFlags(context, configured.baseUrl, configured.judge?.baseUrl);
  const offers = await withEditorModels(found);
  return optional && offers.length === 0 ? [] : flagsOf(await pickAndRemember(context, offers));
}
