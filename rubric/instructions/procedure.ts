import type { MarkdownDocument, Section, Step } from '../markdown/document';
import { overlapping } from '../markdown/lookup';
import type { Span } from '../span';
import { has, opensOrder } from '../words/cues';
import { once } from './once';
import { bare } from './speech';
import { headingsOver, isLabel, isUnder } from './surroundings';

/** Steps that are numbered as one series, in the order of the text. */
export type Series = [Step, ...Step[]];

export function sectionOf({ owner }: Step): Section {
  return 'items' in owner ? owner.section : owner;
}

/** A list that code or a note has cut in two is still one series. */
export const seriesOf = once((document: MarkdownDocument): Series[] => {
  const all: Series[] = [];
  const open = new Map<object, Record<string, Series>>();
  for (const step of document.steps) {
    const { owner } = step;
    const holder = 'items' in owner ? (owner.item ?? owner.section) : owner;
    const kinds = open.get(holder) ?? {};
    open.set(holder, kinds);
    const kind = `${step.form} ${step.unit}`;
    const series = kinds[kind];
    const last = series?.at(-1);
    const restarts = step.number <= 1 && (step.form === 'item' ? last?.owner !== owner : (last?.number ?? 0) > 1);
    if (series && !restarts) series.push(step);
    else {
      kinds[kind] = [step];
      all.push(kinds[kind]);
    }
  }
  return all;
});

/** Whether the author calls the series a procedure, a catalogue, or neither. The nearest word decides. */
function announcedAs([first]: Series): 'procedure' | 'catalogue' | undefined {
  const leadIn = 'items' in first.owner ? first.owner.leadIn : undefined;
  const introduction = leadIn?.kind === 'paragraph' ? (leadIn.sentences.at(-1)?.prose ?? '') : '';
  for (const title of [introduction, ...headingsOver(sectionOf(first))]) {
    const isTitle = title !== introduction || (leadIn !== undefined && isLabel(leadIn));
    if (isTitle && (has('catalogueTitle', title) || has('aboutTitle', title) || has('banTitle', title)))
      return 'catalogue';
    if (has('procedureTitle', title)) return 'procedure';
  }
  return undefined;
}

export interface Procedure extends Span {
  steps: Series;
  /** Its steps are called steps, or a heading calls it a workflow. Otherwise it only reads like one. */
  announced: boolean;
}

function procedureFrom(steps: Series): Procedure | undefined {
  const [first] = steps;
  if (steps.length < 2 || first.passage?.quoted || isUnder('exampleTitle', sectionOf(first))) return undefined;
  const span = { start: first.start, end: steps.at(-1)?.end ?? first.end };
  if (first.unit) return { steps, announced: true, ...span };
  const announcement = announcedAs(steps);
  if (announcement === 'procedure') return { steps, announced: true, ...span };
  if (announcement === 'catalogue' || steps.length < 3) return undefined;
  const orders = steps.filter(({ title }) => opensOrder(bare(title)));
  return orders.length >= steps.length * 0.6 ? { steps, announced: false, ...span } : undefined;
}

export const proceduresOf = once((document: MarkdownDocument): Procedure[] =>
  seriesOf(document).flatMap((series) => procedureFrom(series) ?? []),
);

/** The procedure that takes up most of the skill. */
export function mainProcedure(document: MarkdownDocument): Procedure | undefined {
  // Sentences are counted, not characters, so that line ends and emoji cannot tip it.
  const weight = (procedure: Procedure): number =>
    overlapping(document.sentences, procedure).length * (procedure.announced ? 3 : 1);
  return proceduresOf(document).toSorted((a, b) => weight(b) - weight(a))[0];
}

/** Where a finding about the whole procedure stands: on the heading over it, or else on its first words. */
export function procedureAnchor(document: MarkdownDocument): Span {
  const first = mainProcedure(document)?.steps[0];
  const heading = first && sectionOf(first).heading;
  const passage = heading ? overlapping(document.passages, heading)[0] : (first?.passage ?? document.passages[0]);
  const { start, end } = passage?.sentences[0] ?? { start: 0, end: 0 };
  return { start, end };
}
