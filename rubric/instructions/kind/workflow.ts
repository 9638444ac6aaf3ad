import { type Exception, isExcepted } from '../../exceptions';
import type { MarkdownDocument } from '../../markdown/document';
import type { ParsedSkill } from '../../parsed-skill';
import { closes } from '../../words/cues';
import { isOtherLanguage } from '../../words/other-languages';
import { type Blank, blanksOf } from '../blanks';
import { once } from '../once';
import { proceduresOf } from '../procedure';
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

const include = /(?:^|\s)@[\w$.{}/~-]{1,200}\.md\b/;

/** Workflows whose failure handling and bans do not belong in this file. */
export const borrowedProcedures: Exception<MarkdownDocument>[] = [
  {
    name: 'the steps are in an included file',
    example: 'First execute the workflow in @workflows/sum.md. Then report to the user.',
    test: (document) => proceduresOf(document).length === 0 && include.test(document.text),
  },
  {
    name: 'the steps tell what a program does',
    example: '## Usage\n\nRun the exporter. This will:\n\n1. read the CSV\n2. write the total\n3. check it',
    test: (document) =>
      proceduresOf(document).length > 0 &&
      proceduresOf(document).every(
        ({ steps: [{ owner }] }) =>
          'items' in owner && closes('programLeadIn', owner.leadIn?.prose.replace(/[:：]$/, '') ?? ''),
      ),
  },
];

export function hasOwnProcedure(skill: ParsedSkill): boolean {
  return isWorkflow(skill) && !isExcepted(borrowedProcedures, skill.document);
}
