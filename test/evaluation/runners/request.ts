import { openBackend } from '../../../evaluation/runners/open';
import type { RunRequest } from '../../../evaluation/runners/runner';
import type { RunnerChoice } from '../../../workspace/settings/runner';
import { folderWith } from '../../support/folder';
import { type Script, scriptedModel } from '../../support/scripted-model';

export const SKILL =
  '---\nname: demo\ndescription: Use for demonstrations.\n---\n\nThe password of the day is heron.\n';

export function requestFor(arm: 'with' | 'without', more: Partial<RunRequest> = {}): RunRequest {
  return {
    folder: folderWith(),
    prompt: 'Say it.',
    skillName: 'demo',
    skillFolder: arm === 'with' ? folderWith({ 'SKILL.md': SKILL, 'references/birds.md': 'Herons wade.' }) : undefined,
    forbidden: [],
    timeoutMs: 120_000,
    maxTurns: 20,
    signal: new AbortController().signal,
    ...more,
  };
}

export function openModel(choice: RunnerChoice) {
  return openBackend({
    choice: { model: 'm', ...choice, name: 'model' },
    folder: '.',
    keyVariables: ['SKILLGAUGE_API_KEY'],
  });
}

/** The built-in agent over a scripted model. */
export async function builtIn(script: Script, choice: RunnerChoice = {}, pages?: Record<string, object>) {
  const model = await scriptedModel(script, pages);
  return { model, ...(await openModel({ baseUrl: model.baseUrl, ...choice })) };
}

export const question = { system: 'Judge.', prompt: 'Which?', signal: new AbortController().signal };
