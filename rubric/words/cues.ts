import { memoize } from '../memoize';
import { en, englishVerbs } from './en';
import { englishHedges } from './hedges-en';
import { chineseHedges } from './hedges-zh';
import { simplified } from './traditional';
import { zh } from './zh';

const english = { ...en, ...englishHedges };
const chinese = { ...zh, ...chineseHedges };

export type CueName = keyof typeof english;

const inEnglish = (name: CueName): string => String.raw`\b${english[name]}(?!\w)`;

/** Skills mix their languages freely, often in one sentence, so a cue is looked for in all of them at once. */
export function cueSource(name: CueName, beforeChinese = ''): string {
  return `(?:${inEnglish(name)}|${beforeChinese}${chinese[name]})`;
}

/** A text as the patterns see it, with the first match of each cue that has been looked for in it. */
interface Searched {
  lower: string;
  hasChinese: boolean;
  found: Map<CueName, CueMatch | false>;
  isOrder: boolean | undefined;
}

/** A pattern that ignores case takes twice as long to compile. `İ` alone grows in lower case, which would move indexes. */
const searched = memoize(50_000, (text): Searched => {
  const lower = text.toLowerCase();
  const aligned = lower.length === text.length ? lower : text.replaceAll('İ', 'I').toLowerCase();
  const hasChinese = /[\u4e00-\u9fff]/.test(aligned);
  return { lower: hasChinese ? simplified(aligned) : aligned, hasChinese, found: new Map(), isOrder: undefined };
});

/**
 * Patterns are compiled on first use: a cold start pays only for the cues that its skill leads to. Each Chinese cue
 * holds a Chinese character, so a text with none is searched for the English cues alone, in half the time.
 */
function compiler(build: (source: string) => RegExp, beforeChinese = ''): (name: CueName, text: Searched) => RegExp {
  const [bilingual, monolingual] = [new Map<CueName, RegExp>(), new Map<CueName, RegExp>()];
  return (name, { hasChinese }) => {
    const compiled = hasChinese ? bilingual : monolingual;
    let pattern = compiled.get(name);
    if (!pattern) {
      pattern = build(hasChinese ? cueSource(name, beforeChinese) : inEnglish(name));
      compiled.set(name, pattern);
    }
    return pattern;
  };
}

const anywhere = compiler((source) => new RegExp(source, 'g'), '(?![a-z ])');
const atStart = compiler((source) => new RegExp(`^${source}`));
const atEnd = compiler((source) => new RegExp(`${source}$`));

export function has(name: CueName, text: string): boolean {
  return find(name, text) !== undefined;
}

/** How many characters of the text's start the cue takes up: none where it does not open it. */
function openingLength(name: CueName, text: string): number {
  const subject = searched(text);
  return atStart(name, subject).exec(subject.lower)?.[0].length ?? 0;
}

export function opens(name: CueName, text: string): boolean {
  return openingLength(name, text) > 0;
}

export function closes(name: CueName, text: string): boolean {
  const subject = searched(text);
  return atEnd(name, subject).test(subject.lower);
}

export function isOnly(name: CueName, text: string): boolean {
  return text !== '' && openingLength(name, text) === text.length;
}

/** Indexes into the text that was searched. */
export interface CueMatch {
  from: number;
  to: number;
}

export function findAll(name: CueName, text: string, limit = Number.POSITIVE_INFINITY): CueMatch[] {
  const matches: CueMatch[] = [];
  for (let match = find(name, text); match && matches.length < limit; ) {
    matches.push(match);
    match = matchFrom(name, searched(text), match.to);
  }
  return matches;
}

function matchFrom(name: CueName, subject: Searched, from: number): CueMatch | undefined {
  const pattern = anywhere(name, subject);
  pattern.lastIndex = from;
  const match = pattern.exec(subject.lower);
  return match?.[0] ? { from: match.index, to: pattern.lastIndex } : undefined;
}

export function find(name: CueName, text: string): CueMatch | undefined {
  const subject = searched(text);
  let match = subject.found.get(name);
  if (match === undefined) {
    match = matchFrom(name, subject, 0) ?? false;
    subject.found.set(name, match);
  }
  return match || undefined;
}

export function without(name: CueName, text: string): string {
  const subject = searched(text);
  return subject.lower.replace(anywhere(name, subject), ' ');
}

const firstWord = /^,? ?(?:re-)?([a-z]+(?:-[a-z]+)?)(?![\w-]|\.\w) ?/;

function readsAsOrder(text: string): boolean {
  const rest = searched(text).lower.slice(openingLength('beforeVerb', text));
  const [taken = '', word = ''] = firstWord.exec(rest) ?? [];
  return (
    (taken !== '' && englishVerbs.has(word) && !opens('afterNoun', rest.slice(taken.length))) || opens('order', text)
  );
}

/** Whether the text starts by telling the agent to do something. */
export function opensOrder(text: string): boolean {
  const subject = searched(text);
  subject.isOrder ??= readsAsOrder(text);
  return subject.isOrder;
}
