import { dirname } from 'node:path';
import { newSetup } from '../../../evaluation/planning/setup';
import type { Result } from '../../../evaluation/results/result';
import { recordEvaluation } from '../../../library/record-evaluation';
import { loadCases } from '../../../workspace/cases/load';
import { projectRoot } from '../../../workspace/project';
import { evaluationSettings } from '../../../workspace/settings/evaluation';

export const skillText = (name: string, body = 'Answer with the code.', description = `Handles ${name}.`, more = '') =>
  `---\nname: ${name}\ndescription: ${description}\n${more}---\n\n${body}\n`;

export const casesText = (count = 3) =>
  JSON.stringify({
    evals: Array.from({ length: count }, (_, index) => ({
      id: index + 1,
      prompt: `Question ${index + 1}`,
      checks: [{ type: 'contains', value: 'RIGHT' }],
    })),
  });

/** The files of a skill with cases, in a folder whose last part is its name. */
export function skill(folder: string, ...rest: [body?: string, description?: string, more?: string]) {
  return {
    [`${folder}/SKILL.md`]: skillText(folder.split('/').at(-1) as string, ...rest),
    [`${folder}/evals/evals.json`]: casesText(),
  };
}

export function headerFor(skillFile: string, { model = 'small', cases = loadCases(dirname(skillFile)) } = {}) {
  const runner = { identity: { name: 'model', model } as const, isolation: [] };
  const design = { skillFile, experiment: { kind: 'effect' } as const, cases, runsPerCase: 5 };
  return newSetup(design, { runner, settings: evaluationSettings.parse({}) });
}

const FIGURES = {
  helps: [0.6, 0.22, 0.83],
  hurts: [-0.6, -0.83, -0.22],
  'no-effect': [0, -0.08, 0.08],
  inconclusive: [0.1, -0.3, 0.5],
};

export function resultOf(verdict: Result['verdict'], { runs = 15, grading = 'checks' } = {}) {
  const [difference, ...interval] = FIGURES[verdict];
  const arms = { with: { passed: runs, failed: 0, errored: 0 }, without: { passed: 0, failed: runs, errored: 0 } };
  const effectScore = { points: 14, outOf: 23 };
  return { verdict, difference, interval, ...arms, cases: [{ grading, ...arms }], effectScore } as unknown as Result;
}

/** Enters a verdict in the ledger as an evaluation does, without making its runs. */
export function measure(
  skillFile: string,
  verdict: Result['verdict'],
  options: Parameters<typeof headerFor>[1] & Parameters<typeof resultOf>[1] = {},
) {
  const root = projectRoot(dirname(skillFile));
  return recordEvaluation(root, headerFor(skillFile, options), async () => resultOf(verdict, options));
}

/** An agent that is right when a skill in its folder says GOOD, and without a skill when there is a file `easy` by it. */
export const AGENT = `cat > /dev/null
if [ -d .agents/skills ]; then grep -rq GOOD .agents/skills && echo RIGHT; else [ -e "$(dirname "$0")/easy" ] && echo RIGHT; fi
echo done
`;
