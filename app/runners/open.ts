import { chosenJudge, chosenRunner, type RunnerOptions } from '../../evaluation/runners/choice';
import { openBackend, type RunnerSelection } from '../../evaluation/runners/open';
import type { Adviser, Backend, Runner } from '../../evaluation/runners/runner';
import type { ShellSetup } from '../../evaluation/runners/shell/shell';
import type { Conversation } from '../../workspace/conversation';
import { withKeyConsent } from './key-consent';
import { offerRunners, requireRunner } from './offer';
import { chosenShell } from './shell-choice';

/** Opening may already list an endpoint's models, so the consent to send a key comes first. */
async function open(
  chosen: RunnerSelection,
  of: 'runner' | 'judge',
  options: RunnerOptions,
  conversation: Conversation,
): Promise<Backend> {
  return openBackend(await withKeyConsent(chosen, of, options, conversation), conversation.relay);
}

/**
 * The runner of the options, else of the settings of the project that holds `folder`, else the one that the user picks
 * from what is found; and its adviser, where there is a model. Opening asks no model anything.
 */
export async function openRunner(
  options: RunnerOptions,
  folder: string,
  conversation: Conversation,
): Promise<{ runner: Runner; adviser?: Adviser; shell?: ShellSetup }> {
  const chosen = chosenRunner(options, folder) ?? (await requireRunner(options, folder, conversation));
  const shell = await chosenShell(chosen.choice, options, folder, conversation);
  const { runner, adviser } = await open({ ...chosen, shell }, 'runner', options, conversation);
  const judge = chosenJudge(options, folder, chosen);
  if (judge) return { runner, shell, adviser: (await open(judge, 'judge', options, conversation)).adviser };
  // A program is not known to be a model, so it judges only when it is named as the judge.
  return chosen.choice.name === 'command' ? { runner } : { runner, adviser, shell };
}

/** An adviser alone, for work with no runs. `undefined` when there is no model, or the user picks none. */
export async function openAdviser(
  options: RunnerOptions,
  folder: string,
  conversation: Conversation,
): Promise<Adviser | undefined> {
  const runner = chosenRunner(options, folder);
  const judge = chosenJudge(options, folder, runner);
  const named = judge ?? (runner?.choice.name === 'command' ? undefined : runner);
  const chosen = named ?? (runner ? undefined : await offerRunners(options, folder, conversation));
  return chosen && (await open(chosen, judge ? 'judge' : 'runner', options, conversation)).adviser;
}

/** Whether `openRunner` would give an adviser. It reads the settings, and starts and asks nothing. */
export function hasAdviser(options: RunnerOptions, folder: string): boolean {
  const runner = chosenRunner(options, folder);
  return chosenJudge(options, folder, runner) !== undefined || runner?.choice.name !== 'command';
}
