import { join } from 'node:path';
import { withRemedy } from '../../cli/remedies';
import type { RunContext } from '../../evaluation/engine/context';
import { execute } from '../../evaluation/engine/execute';
import { prepare } from '../../evaluation/engine/prepare';
import type { EvaluationDesign } from '../../evaluation/planning/design';
import { summarize } from '../../evaluation/results/summarize';
import type { Adviser, RunOutput, RunRequest } from '../../evaluation/runners/runner';
import { Budget } from '../../evaluation/running/budget';
import { loadCases } from '../../workspace/cases/load';
import { type EvaluationSettings, evaluationSettings } from '../../workspace/settings/evaluation';
import { folderWith } from '../support/folder';

export const SKILL = `---
name: invoices
description: Totals invoices. Use when asked for a month's total.
---
# Invoices

## Code

The ledger code is ZX-9.

## Manners

Be brief.
`;

export const needsCode = (id: number | string) => ({
  id,
  prompt: `Give the code for month ${id}.`,
  checks: [{ type: 'contains', value: 'ZX-9' }],
});

/** A project with one skill. `files` are from the skill's folder. */
export function project(evals: object[] = [1, 2, 3].map(needsCode), files: Record<string, string> = {}) {
  const own = { 'SKILL.md': SKILL, 'evals/evals.json': JSON.stringify({ skill_name: 'invoices', evals }), ...files };
  const entries = Object.entries(own).map(([path, text]) => [`invoices/${path}`, text]);
  const root = folderWith({ 'skillgauge.json': '{}', ...Object.fromEntries(entries) });
  const folder = join(root, 'invoices');
  const skillFile = join(folder, 'SKILL.md');
  const design = (changes: Partial<EvaluationDesign> = {}): EvaluationDesign => ({
    skillFile,
    experiment: { kind: 'effect' },
    cases: loadCases(folder),
    runsPerCase: 3,
    ...changes,
  });
  const run = async (context: RunContext, changes?: Partial<EvaluationDesign>) => {
    const evaluation = await execute(prepare(design(changes), context), context);
    return { evaluation, runs: evaluation.runs, result: summarize(evaluation) };
  };
  return { root, folder, skillFile, design, run };
}

type Agent = (request: RunRequest) => string | Partial<RunOutput> | Promise<string | Partial<RunOutput>>;

export const knowsWithSkill: Agent = ({ skillFolder }) => (skillFolder ? 'It is ZX-9.' : 'No idea.');

/** A context whose agent and judge are functions. They prove the plumbing, and nothing of any model. */
export function contextOf(
  agent: Agent = knowsWithSkill,
  settings: Partial<EvaluationSettings> = {},
  judge?: (prompt: string) => string | object,
) {
  const all = evaluationSettings.parse({ retries: 0, ...settings });
  const cancel = new AbortController();
  const seen = { requests: [] as RunRequest[], questions: [] as string[], notices: [] as string[] };
  const adviser: Adviser = {
    identity: { name: 'model', model: 'scripted judge' },
    async ask({ system, prompt }) {
      seen.questions.push(`${system}\n${prompt}`);
      const reply = judge(prompt);
      return { text: typeof reply === 'string' ? reply : JSON.stringify(reply), usage: { inputTokens: 10 } };
    },
  };
  const context: RunContext = {
    runner: {
      identity: { name: 'model', model: 'scripted' },
      permissions: 'It may do nothing.',
      isolation: [],
      async run(request) {
        seen.requests.push(request);
        const reply = await agent(request);
        const output = typeof reply === 'string' ? { answer: reply } : reply;
        return { end: { kind: 'answered' }, answer: '', transcript: [], usage: {}, delivery: 'unknown', ...output };
      },
    },
    judge: judge && adviser,
    settings: all,
    budget: new Budget(all),
    conversation: {
      signal: cancel.signal,
      progress: () => {},
      notice: (message, remedy) => seen.notices.push(withRemedy(message, remedy)),
      ask: async () => undefined,
    },
  };
  return { ...context, ...seen, cancel };
}

export const crash = (fatal = false): Partial<RunOutput> => ({ end: { kind: 'error', message: 'HTTP 429', fatal } });
export const codes = (remarks: { code: string }[]) => remarks.map(({ code }) => code);
