import type { MarkdownDocument } from '../markdown/document';
import type { ParsedSkill } from '../parsed-skill';
import { isOtherLanguage } from '../words/other-languages';
import { type Blank, blanksOf } from './blanks';
import { once } from './once';
import { signs } from './signs';
import { isUnder } from './surroundings';

type Weights = Partial<Record<keyof typeof signs, number>>;

// Fitted to labelled skills by logistic regression (docs/accuracy.md). Few of them are bare prompts, so `assignment`
// and `prompt` are set by hand.
const forReference: Weights = {
  referenceName: 0.8,
  referenceChapters: 1.8,
  background: 1.6,
  sourceCode: 1.1,
  tables: 1.5,
};
const forWorkflow: Weights = {
  steps: 1.4,
  namedSteps: 1.3,
  chapters: 1.8,
  deliverable: 0.9,
  template: 1,
  task: 1.1,
  user: 2.5,
  withUser: 0.8,
  sequence: 2.2,
  inquiry: 0.5,
  handOver: 0.6,
  assignment: 1.1,
  command: 2.6,
  prompt: 1.1,
  script: 0.6,
  orders: 0.3,
  fewStandingOrders: 2.1,
};
const ENOUGH = 4.1;
/** Between the two weights, readers themselves disagree on the kind of many skills. */
const PLAIN = 7;

function* weighed(weights: Weights, skill: ParsedSkill): Generator<number> {
  for (const [name, weight] of Object.entries(weights)) yield weight * signs[name as keyof Weights](skill);
}

function reaches(goal: number, skill: ParsedSkill): boolean {
  let weight = 0;
  for (const points of weighed(forReference, skill)) weight -= points;
  // Most workflows are plain after the first few signs, and the rest cost time.
  for (const points of weighed(forWorkflow, skill)) {
    weight += points;
    if (weight >= goal) return true;
  }
  return false;
}

function judge(skill: ParsedSkill): boolean {
  const { document } = skill;
  // The words of a template must not tip the balance that led to its being offered.
  const isInTemplate = ({ passage: { section } }: Blank): boolean =>
    isUnder('failureTitle', section) || isUnder('banTitle', section);
  if (blanksOf(document).some(isInTemplate)) return true;
  return !isOtherLanguage(document.passages.map(({ prose }) => prose).join(' ')) && reaches(ENOUGH, skill);
}

const verdicts = once((_: MarkdownDocument): { isWorkflow?: boolean } => ({}));

/** A workflow has the agent carry out a task. Reference material is not asked for steps, failure handling or bans. */
export function isWorkflow(skill: ParsedSkill): boolean {
  const verdict = verdicts(skill.document);
  verdict.isWorkflow ??= judge(skill);
  return verdict.isWorkflow;
}

/** Whether a workflow could not as well be taken for reference material. */
export const isPlainWorkflow = once((skill: ParsedSkill): boolean => reaches(PLAIN, skill));
