import { en, type Lexicon } from './en';
import { zh } from './zh';

export type CueName = keyof Lexicon;

/** Skills mix their languages freely, often in one sentence, so a cue is looked for in all of them at once. */
export function cueSource(name: CueName): string {
  return String.raw`(?:\b${en[name]}(?!\w)|${zh[name]})`;
}

/** Patterns are compiled on first use: a cold start pays only for the cues that its skill leads to. */
function compiler(build: (source: string) => RegExp): (name: CueName) => RegExp {
  const compiled: Partial<Record<CueName, RegExp>> = {};
  return (name) => (compiled[name] ??= build(cueSource(name)));
}

const anywhere = compiler((source) => new RegExp(source, 'gi'));
const atStart = compiler((source) => new RegExp(`^${source}`, 'i'));
const atEnd = compiler((source) => new RegExp(`${source}$`, 'i'));

export function has(name: CueName, text: string): boolean {
  return find(name, text) !== undefined;
}

export function opens(name: CueName, text: string): boolean {
  return atStart(name).test(text);
}

export function closes(name: CueName, text: string): boolean {
  return atEnd(name).test(text);
}

export function isOnly(name: CueName, text: string): boolean {
  return atStart(name).exec(text)?.[0] === text;
}

/** Indexes into the text that was searched. */
export interface CueMatch {
  from: number;
  to: number;
}

export function find(name: CueName, text: string, from = 0): CueMatch | undefined {
  const pattern = anywhere(name);
  pattern.lastIndex = from;
  const match = pattern.exec(text);
  return match ? { from: match.index, to: pattern.lastIndex } : undefined;
}

export function findAll(name: CueName, text: string): CueMatch[] {
  const matches: CueMatch[] = [];
  for (let match = find(name, text); match; match = find(name, text, match.to)) matches.push(match);
  return matches;
}

export function without(name: CueName, text: string): string {
  return text.replace(anywhere(name), ' ');
}
