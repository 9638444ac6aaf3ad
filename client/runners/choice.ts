import { type ExtensionContext, ProgressLocation, window } from 'vscode';
import type { RunnerListing } from '../../app/runners/list';
import type { RunnerOptions } from '../../evaluation/runners/choice';
import type { FoundRunner } from '../../evaluation/runners/discovery';
import type { RunnerChoice } from '../../workspace/settings/runner';
import { run } from '../app/requests';
import { withoutIcons } from '../escaping';
import { rootOf } from '../folders';
import { answered } from '../input';
import { t } from '../locale';
import { askForKey, keyedEndpoints } from './api-key';
import { pickRunner, type Role, withEditorModels } from './picker';

/** Kept for the workspace and never in a file, since a model that one author has another may lack. */
const REMEMBERED = { runner: 'runner.v1', judge: 'judge.v1' };

function findRunners(context: ExtensionContext, folder: string): Thenable<RunnerListing> {
  const title = t('Looking for models and agents', '正在查找模型和智能体');
  return window.withProgress({ location: ProgressLocation.Window, title }, () =>
    run(context, 'listRunners', { folder }),
  );
}

async function pickAndRemember(context: ExtensionContext, role: Role, offers: FoundRunner[]): Promise<RunnerChoice> {
  const choice = await pickRunner(context, role, offers, context.workspaceState.get(REMEMBERED[role]) ?? {});
  await context.workspaceState.update(REMEMBERED[role], choice.name && choice);
  return choice;
}

/**
 * What a request says of its runner and judge: the author's last choice, else the project's settings, else they are
 * asked. With `optional`, a machine that has no model gives no runner and no question.
 */
export async function runnerOptions(
  context: ExtensionContext,
  folder: string,
  { optional = false } = {},
): Promise<RunnerOptions> {
  const judge = context.workspaceState.get<RunnerChoice>(REMEMBERED.judge) ?? {};
  let runner = context.workspaceState.get<RunnerChoice>(REMEMBERED.runner);
  let keyed: RunnerOptions = {};
  if (!runner) {
    const { configured, found } = await findRunners(context, folder);
    const offers = configured ? [] : await withEditorModels(found);
    if (configured)
      keyed = await keyedEndpoints(context, { baseUrl: configured.baseUrl, judgeBaseUrl: configured.judge?.baseUrl });
    else if (offers.length > 0 || !optional) runner = await pickAndRemember(context, 'runner', offers);
  }
  // Every option is given, so that these replace an earlier choice when a request is sent again.
  return {
    runner: runner?.name,
    command: runner?.command,
    baseUrl: runner?.baseUrl ?? keyed.baseUrl,
    model: runner?.model,
    api: runner?.api,
    judgeRunner: judge.name,
    judgeCommand: judge.command,
    judgeBaseUrl: judge.name ? judge.baseUrl : keyed.judgeBaseUrl,
    judgeModel: judge.model,
    judgeApi: judge.api,
    // One choice serves every skill of a workspace, so the paths in its command start from the top.
    commandFolder: rootOf(folder) ?? folder,
  };
}

/** Asks on which runners to evaluate. The usual one is ticked, and comes first. */
export async function severalRunners(
  context: ExtensionContext,
  folder: string,
): Promise<RunnerOptions & { runners: RunnerOptions[] }> {
  const { runner, command, baseUrl, model, api, ...shared } = await runnerOptions(context, folder);
  const others = (await withEditorModels((await findRunners(context, folder)).found)).filter(
    ({ choice }) => choice.name !== runner || choice.model !== model || choice.baseUrl !== baseUrl,
  );
  const usual = {
    label: withoutIcons(model ?? command ?? runner ?? t('As skillgauge.json says', '按 skillgauge.json 的设置')),
    picked: true,
    options: { runner, command, baseUrl, model, api },
  };
  if (others.length === 0) return { ...shared, runners: [usual.options] };
  const items = others.map(({ label, detail, choice: { name, ...choice } }) => ({
    label: withoutIcons(label),
    description: withoutIcons(detail),
    options: { ...choice, runner: name },
  }));
  const title = t('On which models or agents?', '使用哪些模型或智能体？');
  const all = [usual, ...items];
  const picked = answered(await window.showQuickPick(all, { title, canPickMany: true }));
  answered(picked[0]);
  return { ...shared, runners: all.filter((item) => picked.includes(item)).map(({ options }) => options) };
}

/** "Choose Runner". Picking the project's settings forgets the author's own choice. */
export async function chooseRunner(context: ExtensionContext, folder: string): Promise<RunnerOptions> {
  const { configured, found } = await findRunners(context, folder);
  const detail = [configured?.name, configured?.model, configured?.command].filter(Boolean).join(' · ');
  const settings = configured
    ? [{ label: t('As skillgauge.json says', '按 skillgauge.json 的设置'), detail, choice: {} }]
    : [];
  const choice = await pickAndRemember(context, 'runner', [...settings, ...(await withEditorModels(found))]);
  for (const baseUrl of new Set(choice.name ? [] : [configured?.baseUrl, configured?.judge?.baseUrl])) {
    if (baseUrl) await askForKey(context, baseUrl);
  }
  return runnerOptions(context, folder);
}

/** "Choose Judge". Picking the default forgets the author's own choice. */
export async function chooseJudge(context: ExtensionContext, folder: string): Promise<RunnerOptions> {
  const { found } = await findRunners(context, folder);
  const detail = t(
    "the judge in skillgauge.json, else the runner's model",
    'skillgauge.json 中的评审，否则为运行器的模型',
  );
  const usual = context.workspaceState.get(REMEMBERED.judge)
    ? [{ label: t('The default', '默认'), detail, choice: {} }]
    : [];
  await pickAndRemember(context, 'judge', [...(await withEditorModels(found)), ...usual]);
  return runnerOptions(context, folder, { optional: true });
}
