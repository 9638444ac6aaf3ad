import type { BlockContext, CodeBlock, Passage, Section } from '../markdown/document';
import { ancestry } from '../markdown/lookup';
import { type CueName, has } from '../words/cues';
import { once } from './once';

const MAX_LABEL_LENGTH = 60;
export const crossMark = /[❌✗✘🚫⛔]/u;

/** The headings over a place, innermost first, without the skill's title. */
export const headingsOver = once((section: Section): string[] =>
  ancestry(section)
    .filter((around) => around.heading && !around.isTitle)
    .map(({ title }) => title),
);

const verdictsOn = once((_: Section): Partial<Record<CueName, boolean>> => ({}));

export function isUnder(name: CueName, section: Section): boolean {
  const verdicts = verdictsOn(section);
  verdicts[name] ??= headingsOver(section).some((title) => has(name, title));
  return verdicts[name];
}

/** A short paragraph such as "Never:" that does the work of a heading. */
export function isLabel({ kind, prose }: Passage): boolean {
  return kind === 'paragraph' && prose.length <= MAX_LABEL_LENGTH && !/[.。!！?？]$/.test(prose);
}

/** A block with no language holds a diagram, a checklist, or the rest of a file whose fences do not pair up. */
export function holdsProse({ language }: CodeBlock): boolean {
  return /^(?:te?xt|plain(?:text)?|)$/.test(language);
}

/** What leads into the lists around a place, innermost first. */
function leadInsOver({ item }: BlockContext): Passage[] {
  if (!item) return [];
  return [...(item.list.leadIn ? [item.list.leadIn] : []), ...leadInsOver(item.list)];
}

function labelsOver(place: Passage | CodeBlock): Passage[] {
  const above = 'lines' in place ? place.leadIn : place.quoted ? place.previous : undefined;
  return [...leadInsOver(place), ...(above ? [above] : [])].filter(isLabel);
}

/** Whether a place holds an example, good or bad. */
export function isExample(place: Passage | CodeBlock): boolean {
  return (
    isUnder('exampleTitle', place.section) ||
    labelsOver(place).some(({ prose }) => has('exampleTitle', prose) || crossMark.test(prose))
  );
}

/** Whether a place shows something, as an example or as a thing to avoid, where it might have ordered it. */
export function isShown(place: Passage | CodeBlock): boolean {
  const { section } = place;
  if (isExample(place) || (isUnder('banTitle', section) && !isUnder('strictRulesTitle', section))) return true;
  return labelsOver(place).some(({ prose }) => has('banTitle', prose));
}
