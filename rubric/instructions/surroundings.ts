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

/** Whether a place shows something, good or bad, where it might have ordered it. */
export function isShown(place: Passage | CodeBlock): boolean {
  const { section } = place;
  if (isUnder('exampleTitle', section) || (isUnder('banTitle', section) && !isUnder('strictRulesTitle', section)))
    return true;
  const above = 'lines' in place ? place.leadIn : place.quoted ? place.previous : undefined;
  return [...leadInsOver(place), ...(above ? [above] : [])]
    .filter(isLabel)
    .some(({ prose }) => has('exampleTitle', prose) || has('banTitle', prose) || crossMark.test(prose));
}
