import {
  type Break,
  breakExceptions,
  breaksOf,
  informalNumbersOf,
  isOfOtherProcedure,
  lateStartsOf,
  renumbering,
  type StepMention,
  stepMentionsOf,
} from '../../instructions/numbering';
import { proceduresOf, type Series } from '../../instructions/procedure';
import { isQuotedAt } from '../../instructions/quotation';
import { isShown } from '../../instructions/surroundings';
import { overlapping } from '../../markdown/lookup';
import type { Report, Rule, RuleContext } from '../../rule';
import { closes, has } from '../../words/cues';
import { withWorkflow } from './workflow-example';

function reportBreak({ series, step, previous }: Break, { document, t }: RuleContext): Report {
  const [number, before] = [step.number, previous.number];
  const missing = number - before === 2 ? `${before + 1}` : `${before + 1}–${number - 1}`;
  const gap = t(
    `The numbers go from ${before} to ${number}, so the agent may look for a step that is not there. Add ${missing}, or renumber.`,
    `编号从 ${before} 跳到了 ${number}，智能体可能会去找不存在的步骤。请补上第 ${missing} 步，或重新编号。`,
  );
  const disorder = t(
    `Number ${number} comes after number ${before}, so the order of the steps is in doubt. Renumber them.`,
    `编号 ${before} 之后是编号 ${number}，步骤的先后不明确。请重新编号。`,
  );
  const title = t('Renumber the steps', '重新编号');
  return {
    ...step.numberSpan,
    message: number > before ? gap : disorder,
    fixes: () => [{ title, safe: false, edits: renumbering(series, document) }],
  };
}

function reportLateStart(series: Series, { document, t }: RuleContext): Report {
  const [{ number, numberSpan }] = series;
  const message = t(
    `The steps start at ${number}, so the agent may look for a first step that is not there. Add it, or renumber.`,
    `步骤从 ${number} 开始，智能体可能会去找不存在的第一步。请补上，或重新编号。`,
  );
  const title = t('Renumber the steps', '重新编号');
  return { ...numberSpan, message, fixes: () => [{ title, safe: false, edits: renumbering(series, document, 1) }] };
}

/** Whether the words send the agent to a step of this very file. */
function isJump(mention: StepMention, { document }: RuleContext): boolean {
  const { sentence, from } = mention;
  const { prose, text, passage } = sentence;
  if (!closes('jump', prose.slice(Math.max(0, from - 40), from).trimEnd())) return false;
  const near = text.slice(Math.max(0, from - 200), from + 200);
  const pointsAway = has('elsewhere', near) || /\.md\b/.test(near) || overlapping(document.links, sentence).length > 0;
  return !pointsAway && !isShown(passage) && !isQuotedAt(prose, from) && !isOfOtherProcedure(mention, document);
}

function reportJumps(breaks: Break[], context: RuleContext): Report[] {
  const { document, t } = context;
  if (proceduresOf(document).length === 0) return [];
  const known = new Set(document.steps.map(({ number }) => number));
  // A jump into a gap is the gap's fault.
  for (const { previous, step } of breaks)
    for (let number = previous.number; number < step.number; number++) known.add(number);
  // Markdown counts on from the first item, whatever the others say.
  for (const { ordered, items } of document.lists)
    if (ordered) for (let count = 1; count <= items.length; count++) known.add(count);
  return stepMentionsOf(document)
    .filter(
      (mention) =>
        mention.number > 0 &&
        !known.has(mention.number) &&
        isJump(mention, context) &&
        !informalNumbersOf(document).has(mention.number),
    )
    .filter((mention, index, all) => mention.start !== all[index - 1]?.start)
    .map(({ start, end }) => {
      const name = document.text.slice(start, end).replace(/\s+/g, ' ');
      const message = t(
        `"${name}" names a step that is not in this skill, so the agent has nowhere to go. Point to a step that exists, or add it.`,
        `“${name}”提到了本技能中没有的步骤，智能体无处可去。请改成已有的步骤，或补上这一步。`,
      );
      return { start, end, message };
    });
}

export const stepSequence: Rule = {
  id: 'step-sequence',
  severity: 'warning',
  loss: { dimension: 'workflow', points: 2 },
  docs: {
    what: 'Numbers that start late, skip, repeat or run backwards, and a jump to a step that is not there. A list in which every item is `1.` is fine. The fix renumbers the steps, and the mentions of them.',
    why: 'The agent reads the numbers as typed, not as Markdown would show them. A gap is often the trace of a step that was lost in an edit.',
    basis: 'judgement',
    bad: withWorkflow({ steps: '1. Read the CSV.\n2. If it is empty, go to step 7.\n3. Check the total.' }),
    good: withWorkflow({ steps: '1. Read the CSV.\n2. If it is empty, go to step 1.\n3. Check the total.' }),
  },
  exceptions: breakExceptions,
  check(context) {
    const breaks = breaksOf(context.document);
    const lateStarts = lateStartsOf(context.document).map((series) => reportLateStart(series, context));
    return [...lateStarts, ...breaks.map((found) => reportBreak(found, context)), ...reportJumps(breaks, context)];
  },
};
