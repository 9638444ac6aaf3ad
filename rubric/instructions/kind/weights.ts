import type { FeatureName } from './features';

/** A logistic regression on skills labelled as workflow or reference material. `npm run fit-weights` fits it. */
export const WEIGHTS: Record<FeatureName, number> = {
  referenceName: -0.8,
  referenceChapters: -1.6,
  background: -1.6,
  sourceCode: -1.1,
  tables: -1.5,
  steps: 1.3,
  namedSteps: 1.3,
  chapters: 1.5,
  deliverable: 1.1,
  template: 1.2,
  task: 1.3,
  user: 2.3,
  withUser: 0.5,
  sequence: 2.2,
  inquiry: 0.6,
  handOver: 0.7,
  assignment: 1.1,
  command: 2.4,
  prompt: 1.1,
  script: 0.8,
  fewStandingOrders: 2,
};

export const WORKFLOW_THRESHOLD = 4;
