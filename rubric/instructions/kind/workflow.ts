import type { ParsedSkill } from '../../parsed-skill';
import { isOtherLanguage } from '../../words/other-languages';
import { type Blank, blanksOf } from '../blanks';
import { once } from '../once';
import { isUnder } from '../surroundings';
import { type FeatureName, features } from './features';
import { WEIGHTS, WORKFLOW_THRESHOLD } from './weights';

/** Log odds of 3 are about 95%. Below that, readers themselves disagree on the kind of many skills. */
const CLEAR_MARGIN = 3;
const weights = Object.entries(WEIGHTS).sort(([, a], [, b]) => Math.sign(a) - Math.sign(b));

/** The log odds that a skill is a workflow. Negative weights come first, so the sum can stop once it is clear. */
const logOdds = once((skill: ParsedSkill): number => {
  if (isOtherLanguage(skill.document.passages.map(({ prose }) => prose).join(' '))) return -WORKFLOW_THRESHOLD;
  let sum = -WORKFLOW_THRESHOLD;
  for (const [name, weight] of weights) if (sum < CLEAR_MARGIN) sum += weight * features[name as FeatureName](skill);
  return sum;
});

/** A workflow has the agent carry out a task. Reference material is not asked for steps, failure handling or bans. */
export function isWorkflow(skill: ParsedSkill): boolean {
  // The words of a template must not tip the balance that led to its being offered.
  const isInTemplate = ({ passage: { section } }: Blank): boolean =>
    isUnder('failureTitle', section) || isUnder('banTitle', section);
  return logOdds(skill) >= 0 || blanksOf(skill.document).some(isInTemplate);
}

/** Whether a workflow could not as well be taken for reference material. */
export function isClearWorkflow(skill: ParsedSkill): boolean {
  return logOdds(skill) >= CLEAR_MARGIN;
}
