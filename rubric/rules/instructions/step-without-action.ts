import { contentEnd } from '../../instructions/numbering';
import { proceduresOf } from '../../instructions/procedure';
import { bare, isOrder, isQuestion, wordCount } from '../../instructions/speech';
import type { MarkdownDocument, Step } from '../../markdown/document';
import type { Rule } from '../../rule';
import { has, isOnly, opens } from '../../words/cues';
import { withWorkflow } from './workflow-example';

const MAX_LABEL_WORDS = 3;

function bodyOf(step: Step, next: Step | undefined, document: MarkdownDocument): string {
  const { passage, numberSpan } = step;
  const from = passage ? (passage.sentences[0]?.end ?? passage.end) : numberSpan.end;
  return document.text.slice(from, Math.min(contentEnd(step, next, document), from + 200));
}

function saysNothing(text: string): boolean {
  const words = text.replace(/^(?:\[[ xX]\]|[^\p{L}`])+/u, '').replace(/[\s.…。*_-]{1,20}$/, '');
  return words === '' || isOnly('emptyStep', words);
}

/** A few words with no verb, no code and nothing under them. */
function isBareLabel({ title, form }: Step): boolean {
  if (form === 'item' && !opens('topic', bare(title)) && !saysNothing(title)) return false;
  return (
    wordCount(title) <= MAX_LABEL_WORDS &&
    !/[`/:：→]/.test(title) &&
    !isOrder(title) &&
    !isQuestion(title) &&
    !has('ban', title)
  );
}

/** "Phase 4: Cleanup" in a list only points to the section of that name. */
const hasOwnHeading = (step: Step, { steps }: MarkdownDocument): boolean =>
  step.form === 'paragraph' &&
  steps.some(({ form, unit, number }) => form === 'heading' && unit === step.unit && number === step.number);

export const stepWithoutAction: Rule = {
  id: 'step-without-action',
  severity: 'warning',
  loss: { dimension: 'workflow', points: 2 },
  docs: {
    what: 'A step of a procedure that is empty, says only "TBD", or is a bare topic with nothing under it while the other steps give orders.',
    why: 'The agent must either skip the step or make up what it means.',
    basis: 'judgement',
    bad: withWorkflow({ steps: '1. Read the CSV.\n2. Currency differences\n3. Write the total.\n4. Check it.' }),
    good: withWorkflow({
      steps: '1. Read the CSV.\n2. Convert each amount to euros.\n3. Write the total.\n4. Check it.',
    }),
  },
  check({ document, t }) {
    const idle = proceduresOf(document).flatMap(({ steps, announced }) => {
      const bodiless = steps.filter((step, index) => saysNothing(bodyOf(step, steps[index + 1], document)));
      const labels = bodiless.filter((step) => isBareLabel(step) && !hasOwnHeading(step, document));
      // Where many steps are bare labels, the list is an outline of what follows.
      const standsOut =
        announced &&
        labels.length * 3 <= steps.length &&
        steps.filter(({ title }) => !isOrder(title)).length * 2 <= steps.length;
      return bodiless.filter((step) => saysNothing(step.title) || (standsOut && labels.includes(step)));
    });
    const message = t(
      'This step gives the agent nothing to do. Say what to do, with what, and what comes of it.',
      '这一步没有给出任何动作。请写明做什么、用什么做、得到什么。',
    );
    return idle.map(({ passage, numberSpan }) => {
      const { start, end } = passage?.sentences[0] ?? numberSpan;
      return { start, end, message };
    });
  },
};
