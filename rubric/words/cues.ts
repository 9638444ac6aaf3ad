import { memoize } from '../memoize';
import { en, englishVerbs } from './en';
import { englishHedges } from './hedges-en';
import { chineseHedges } from './hedges-zh';
import { simplified } from './traditional';
import { zh } from './zh';

const english = { ...en, ...englishHedges };
const chinese = { ...zh, ...chineseHedges };

export type CueName = keyof typeof english;

/** Skills mix their languages freely, often in one sentence, so a cue is looked for in all of them at once. */
export function cueSource(name: CueName, beforeChinese = ''): string {
  return String.raw`(?:\b${english[name]}(?!\w)|${beforeChinese}${chinese[name]})`;
}

/** V8 compiles a pattern to slow bytecode, and again at its second use, unless the first text is this long. */
const LONG_TEXT = 1000;

/** Patterns are compiled on first use: a cold start pays only for the cues that its skill leads to. */
function compiler(build: (name: CueName) => RegExp): (name: CueName, text: string) => RegExp {
  const compiled = new Map<CueName, RegExp>();
  return (name, text) => {
    let pattern = compiled.get(name);
    if (!pattern) {
      pattern = build(name);
      pattern.test(text.padEnd(LONG_TEXT));
      compiled.set(name, pattern);
    }
    return pattern;
  };
}

const anywhere = compiler((name) => new RegExp(cueSource(name, '(?![a-z ])'), 'g'));
const atStart = compiler((name) => new RegExp(`^${cueSource(name)}`));
const atEnd = compiler((name) => new RegExp(`${cueSource(name)}$`));

/** A pattern that ignores case takes twice as long to compile. `İ` alone grows in lower case, which would move indexes. */
function folded(text: string): string {
  const lower = text.toLowerCase();
  const aligned = lower.length === text.length ? lower : text.replaceAll('İ', 'I').toLowerCase();
  return /[\u4e00-\u9fff]/.test(aligned) ? simplified(aligned) : aligned;
}

/** A text as the patterns see it, with the first match of each cue that has been looked for in it. */
interface Searched {
  lower: string;
  found: Map<CueName, CueMatch | false>;
}

const searched = memoize(50_000, (text): Searched => ({ lower: folded(text), found: new Map() }));

export function has(name: CueName, text: string): boolean {
  return find(name, text) !== undefined;
}

/** How many characters of the text's start the cue takes up: none where it does not open it. */
function openingLength(name: CueName, text: string): number {
  const { lower } = searched(text);
  return atStart(name, lower).exec(lower)?.[0].length ?? 0;
}

export function opens(name: CueName, text: string): boolean {
  return openingLength(name, text) > 0;
}

export function closes(name: CueName, text: string): boolean {
  const lower = folded(text);
  return atEnd(name, lower).test(lower);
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
  const { lower } = searched(text);
  const matches: CueMatch[] = [];
  for (let match = find(name, text); match && matches.length < limit; ) {
    matches.push(match);
    match = matchFrom(name, lower, match.to);
  }
  return matches;
}

function matchFrom(name: CueName, lower: string, from: number): CueMatch | undefined {
  const pattern = anywhere(name, lower);
  pattern.lastIndex = from;
  const match = pattern.exec(lower);
  return match?.[0] ? { from: match.index, to: pattern.lastIndex } : undefined;
}

export function find(name: CueName, text: string): CueMatch | undefined {
  const { lower, found } = searched(text);
  let match = found.get(name);
  if (match === undefined) {
    match = matchFrom(name, lower, 0) ?? false;
    found.set(name, match);
  }
  return match || undefined;
}

export function without(name: CueName, text: string): string {
  const lower = folded(text);
  return lower.replace(anywhere(name, lower), ' ');
}

const firstWord = /^,? ?(?:re-)?([a-z]+(?:-[a-z]+)?)(?![\w-]|\.\w) ?/;

/** Whether the text starts by telling the agent to do something. */
export function opensOrder(text: string): boolean {
  const rest = folded(text.slice(openingLength('beforeVerb', text)));
  const [taken = '', word = ''] = firstWord.exec(rest) ?? [];
  return (
    (taken !== '' && englishVerbs.has(word) && !opens('afterNoun', rest.slice(taken.length))) || opens('order', text)
  );
}
