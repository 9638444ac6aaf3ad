import * as z from 'zod';
import { hostPattern } from '../host-pattern';

export const RUNNER_NAMES = ['command', 'model', 'vscode', 'claude', 'codex', 'opencode', 'gemini'] as const;
export const API_FLAVOURS = ['openai', 'anthropic'] as const;
export const SKILL_DELIVERIES = ['auto', 'tools', 'prompt', 'prompt-only'] as const;

export const SANDBOX_MODES = ['auto', 'off', 'interpreted'] as const;

const text = z.string().trim().min(1);
export const variableName = z.string().regex(/^[A-Za-z_]\w*$/, 'must be the name of a variable, without its value');
const price = z.number().nonnegative();

const choice = z
  .strictObject({
    name: z.enum(RUNNER_NAMES).describe('What plays the agent. `command` and `baseUrl` each imply their own runner.'),
    command: text.describe('For `command`: the program and its arguments, with paths from this file’s folder.'),
    baseUrl: text.describe('For `model`: the endpoint, such as http://127.0.0.1:11434/v1. Never put a key here.'),
    model: text.describe('The model, as the endpoint, the editor or the agent names it.'),
    api: z.enum(API_FLAVOURS).describe('For `model`: the API that the endpoint speaks.'),
    inputPrice: price.describe('US dollars for a million input tokens, where the runner reports no cost.'),
    cachedInputPrice: price.describe('The same for input read from the cache. By default a tenth of `inputPrice`.'),
    outputPrice: price.describe('US dollars for a million output tokens, where the runner reports no cost.'),
    temperature: z.number().min(0).max(2).describe('For `model`: the sampling temperature; else the endpoint’s own.'),
    maxTokens: z.int().positive().describe('For `model`: the most tokens in one reply.'),
  })
  .partial();

export const runnerSettings = choice.extend({
  skillDelivery: z
    .enum(SKILL_DELIVERIES)
    .optional()
    .describe(
      'For `model` and `vscode`: the model loads the skill by a tool, finds it in the prompt, or finds it there and has no tools. `auto` uses tools where the model has them.',
    ),
  sandbox: z
    .enum(SANDBOX_MODES)
    .optional()
    .describe(
      '`off` gives the agent’s commands the network and all your rights. `interpreted` gives the built-in agent a shell that starts no program.',
    ),
  allowHosts: z
    .array(hostPattern)
    .optional()
    .describe('For `model` and `vscode`: hosts that every run’s sandbox may reach.'),
  passEnv: z
    .array(variableName)
    .optional()
    .describe('For `model` and `vscode`: variables of yours that the sandbox gets, by name.'),
  judge: choice.optional().describe('Who judges, drafts and advises. By default, the runner’s own model.'),
});

/** A runner and its model, as chosen by flags, settings or a first-use offer. */
export type RunnerChoice = Omit<z.infer<typeof runnerSettings>, 'judge'>;
