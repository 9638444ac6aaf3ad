import type { Span } from '../span';

/** A mistake in a list of tool patterns, with the text that corrects it. Spans index the list. */
export interface PatternFault extends Span {
  kind: 'colons' | 'open-parenthesis';
  corrected: string;
}

/** A tool's name and its pattern, up to the next tool. The pattern may hold parentheses of its own. */
const PATTERN = /\b(?:[A-Z]\w*|mcp__[\w-]+)\((?:(?![\s,]+(?:-\s+)?["']?[A-Z]\w*\()[^\r\n])*/g;
/** A program's name never holds a colon, though an argument may, as in `npm run test:unit`. */
const JOINED_WORDS = /^((?:Bash|PowerShell)\()((?:(?:git|gh) )?[\w./-]{2,}(?::(?![/\\]{2})[\w./-]+)+)(?=:\*|[ )*])/;
/** What follows a pattern that was left open: other tools without patterns, or the end of a YAML list or string. */
const AFTER_OPEN_PATTERN = /(?:[\s,]+[A-Z][a-z]\w*)*["'\],\s]*$/;

function faultOf(pattern: string, start: number): PatternFault[] {
  if (pattern.split('(').length > pattern.split(')').length) {
    const open = pattern.replace(AFTER_OPEN_PATTERN, '');
    return [{ kind: 'open-parenthesis', start, end: start + open.length, corrected: `${open})` }];
  }
  const [typed, tool, words] = JOINED_WORDS.exec(pattern) ?? [];
  if (!typed || !words) return [];
  return [{ kind: 'colons', start, end: start + typed.length, corrected: tool + words.replaceAll(':', ' ') }];
}

export function patternFaultsIn(list: string): PatternFault[] {
  return [...list.matchAll(PATTERN)].flatMap(({ 0: pattern, index }) => faultOf(pattern, index));
}
