import type { Exception } from '../../exceptions';
import { indexIn, overlapping } from '../../markdown/lookup';
import { closes, has, isOnly, opens } from '../../words/cues';
import { isInFailureSection } from '../failures/handling';
import { isQuotedAt } from '../quotation';
import { bare, clausesOf, isQuestion } from '../speech';
import { crossMark, headingsOver, isExample, isShown } from '../surroundings';
import type { Hedge } from './hedge';
import { hedgedOrder, isInOrder, marksOptionalPart } from './mood';

/** A condition further back than this, the hedge's own clause included, is that of another order. */
const NEAR_CLAUSES = 2;
const amount = /(?<![\w.-]|step |phase )\d|[≥≤<>]/i;
const spelledOut = /^[^,;，；]{0,40}(?:(?:[:：—–]| - )\s?\S|[(（][^)）]{0,80}(?:[,，、\d]| or ))/;

/** Where words are shown and not said. These hold for the project's own phrases too. */
export const quotationExceptions: Exception<Hedge>[] = [
  {
    name: 'a quotation',
    example: 'Write "Pay soon. Call if needed." at the foot.',
    test: ({ sentence: { passage, offsets }, from }) => isQuotedAt(passage.prose, indexIn(passage, offsets[from] ?? 0)),
  },
  {
    name: 'a question or a counter-example',
    example: '❌ Add retries if needed.',
    test: ({ sentence: { prose } }) => isQuestion(prose) || crossMark.test(prose.slice(0, 2)),
  },
];

/** Where a hedge leaves nothing open. */
export const hedgeExceptions: Exception<Hedge>[] = [
  {
    name: 'a heading or an example',
    example: '## Examples\n\nAdd retries if needed.',
    test: (hedge) => {
      const { passage } = hedge.sentence;
      return (
        (passage.kind === 'heading' && !marksOptionalPart(hedge)) ||
        (passage.row ? isShown(passage) : isExample(passage))
      );
    },
  },
  {
    name: 'a section about the skill',
    example: '## Features\n\n- Merge rows as needed',
    test: ({ sentence }) => has('aboutTitle', headingsOver(sentence.passage.section)[0] ?? ''),
  },
  { name: 'a description', example: 'The cache is refreshed as needed.', test: (hedge) => !isInOrder(hedge) },
  {
    name: 'something to avoid or to check',
    example: 'Verify that the totals add up properly.',
    test: ({ kind, clause }) => kind !== 'vagueCondition' && (has('negation', clause) || has('checkOrder', clause)),
  },
  {
    name: 'reading on demand',
    example: 'Load these files as needed.',
    test: (hedge) =>
      hedge.kind === 'vagueCondition' &&
      (opens('lookUp', hedgedOrder(hedge)) ||
        closes('lookUp', hedge.clause.trim()) ||
        has('lookUp', hedge.after.slice(0, 3))),
  },
  {
    name: 'a tip in brackets',
    example: 'Sort the rows (use a script if needed).',
    test: ({ words, before }) => opens('plainIf', words) && !has('preference', words) && /\([^);]{4,}$/.test(before),
  },
  {
    name: 'a fallback follows',
    example: 'Use the API if possible. Otherwise, read the export.',
    test: ({ after, sentence: { end, passage } }) =>
      has('alternative', after) ||
      opens('alternative', overlapping(passage.sentences, { start: end, end: end + 10 })[0]?.prose ?? ''),
  },
  {
    name: 'an aside gives the condition',
    example: 'If needed (exit code 2), log in again.',
    test: ({ kind, after }) => {
      const aside = /^ ?[(（]([^)）]*)/.exec(after)?.[1] ?? '';
      return (
        kind === 'vagueCondition' &&
        (/[,，、\d`]| or /.test(aside) || has('condition', aside) || has('elaboration', after.slice(0, 12)))
      );
    },
  },
  {
    name: 'a number is given',
    example: 'Keep it under 200 lines if possible.',
    test: ({ kind, words, clause, after }) =>
      (kind !== 'vagueCondition' || has('preference', words)) && amount.test(`${clause} ${after.split(/[;；]/, 1)[0]}`),
  },
  {
    name: 'the need is self-evident',
    example: 'Check the version and install if needed.',
    test: ({ kind, before }) => kind === 'vagueCondition' && closes('selfEvident', before.trimEnd()),
  },
  {
    name: 'it answers a case',
    example: 'Export failed → log in again if needed.',
    test: ({ kind, before, after }) =>
      kind === 'vagueCondition' &&
      (/\S ?→/.test(before) || has('condition', /^[)）]? ?[:：—–-](.*)/.exec(after)?.[1] ?? '')),
  },
  {
    name: 'the sentence has a condition',
    example: 'If the file is huge, consider streaming it.',
    test: ({ kind, words, before, after, rest }) => {
      if (kind === 'vagueCondition')
        return clausesOf(before)
          .slice(-NEAR_CLAUSES)
          .some((earlier) => opens('condition', earlier) || /\d.{0,6}时$/.test(earlier));
      // A condition in front says when to act, and not how much or which.
      const near = kind === 'vagueMeasure' ? rest : `${before} ${rest}`;
      if (kind === 'vagueAmount' || isOnly('utmost', words)) return false;
      return has('condition', near) || opens('condition', bare(after.slice(rest.length)));
    },
  },
  {
    name: 'the case at hand picks it out',
    example: 'Use the appropriate template for the ticket type.',
    test: ({ kind, before, rest }) =>
      kind === 'vagueMeasure' && closes('definite', before.trimEnd()) && has('selector', rest),
  },
  {
    name: 'the purpose gives the condition',
    example: 'Consider using a skip list for gauges known to be offline.',
    test: ({ kind, before, rest }) =>
      kind === 'vagueOrder' && (has('occasionAfter', rest) || opens('occasionBefore', bare(before))),
  },
  {
    name: 'details follow below',
    example: '1. Set appropriate permissions\n   - Owner: write',
    test: ({ kind, words, sentence: { prose, end, passage } }) =>
      kind !== 'vagueCondition' &&
      !isOnly('utmost', words) &&
      (/[:：]$/.test(prose) || (end === passage.sentences.at(-1)?.end && (passage.item?.end ?? 0) > passage.end + 4)),
  },
  {
    name: 'the choice is spelt out',
    example: 'Use an appropriate unit (cents for euros, yen for yen).',
    test: ({ kind, after }) => kind === 'vagueMeasure' && (spelledOut.test(after) || has('elaboration', after)),
  },
  {
    name: 'a row or a symptom is the condition',
    example: '| Case | Do |\n|---|---|\n| Over a page | Consider splitting it |',
    test: ({ kind, words, sentence: { passage } }) =>
      kind === 'vagueOrder' && !isOnly('utmost', words) && (passage.kind === 'cell' || isInFailureSection(passage)),
  },
];
