// Fits the weights that tell a workflow from reference material, by logistic regression on a corpus's `kind` labels,
// and prints them for rubric/instructions/kind/weights.ts. The penalty pulls towards the current weights, so that a small
// corpus adjusts them and does not replace them; `--fresh` pulls towards zero.
//   npm run fit-weights -- [--fresh] [CORPUS]
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { parseArgs } from 'node:util';
import { type FeatureName, features } from '../../rubric/instructions/kind/features';
import { WEIGHTS, WORKFLOW_THRESHOLD } from '../../rubric/instructions/kind/weights';
import { parseSkill } from '../../rubric/parsed-skill';
import { snapshotOf } from '../../workspace/snapshot';
import { readTable, share } from './labels.mjs';

const { values, positionals } = parseArgs({ options: { fresh: { type: 'boolean' } }, allowPositionals: true });
const corpus = positionals[0] ?? '../shared/corpus';
const [PENALTY, RATE, ROUNDS] = [values.fresh ? 0.5 : 5, 0.002, 3000];
const names = Object.keys(WEIGHTS) as FeatureName[];

interface Sample {
  repository: string;
  /** The last is -1, so that its weight is the threshold. */
  inputs: number[];
  isWorkflow: boolean;
}

const samples: Sample[] = readTable(corpus, 'skills.tsv').map(({ file, kind }: { file: string; kind: string }) => {
  const path = join(corpus, 'skills', file);
  const skill = parseSkill(snapshotOf(path, readFileSync(path, 'utf8')));
  const inputs = [...names.map((name) => features[name](skill)), -1];
  return { repository: file.split('/')[0], inputs, isWorkflow: kind === 'workflow' };
});

const current = [...Object.values(WEIGHTS), WORKFLOW_THRESHOLD];
const prior = current.map((weight) => (values.fresh ? 0 : weight));
const dot = (a: number[], b: number[]): number => a.reduce((sum, value, index) => sum + value * (b[index] ?? 0), 0);

function fit(training: Sample[]): number[] {
  const columns = prior.map((_, index) => training.map(({ inputs }) => inputs[index] ?? 0));
  let weights = prior;
  for (let round = 0; round < ROUNDS; round++) {
    const errors = training.map(
      ({ inputs, isWorkflow }) => 1 / (1 + Math.exp(-dot(weights, inputs))) - Number(isWorkflow),
    );
    weights = weights.map(
      (weight, index) => weight - RATE * (dot(errors, columns[index] ?? []) + PENALTY * (weight - (prior[index] ?? 0))),
    );
  }
  return weights;
}

const isRight = (weights: number[], { inputs, isWorkflow }: Sample): boolean =>
  dot(weights, inputs) >= 0 === isWorkflow;
const crossValidated = [...new Set(samples.map(({ repository }) => repository))].flatMap((left) => {
  const weights = fit(samples.filter(({ repository }) => repository !== left));
  return samples.filter(({ repository }) => repository === left).map((sample) => isRight(weights, sample));
});

const fitted = fit(samples).map((weight) => Number(weight.toFixed(1)));
console.log(Object.fromEntries([...names, 'threshold'].map((name, index) => [name, fitted[index]])));
console.log(`Right with the current weights: ${share(samples, (sample: Sample) => isRight(current, sample))}`);
console.log(`Right when fitted without the skill's repository: ${share(crossValidated, Boolean)}`);
