import { lineAt } from '../lines';
import type { Span } from '../span';
import { type Source, spanOf } from './syntax-nodes';

// Lezer's grammars trail the languages, so an error of theirs counts only where a second sign confirms it.

const CONFLICT = /^<{7} .*\r?\n[\s\S]*?^={7}\r?$/m;
const OPEN_HEADER =
  /^\s*(?:(?:async )?def \w+\(.*\)|class \w+(?:\(.*\))?|(?:if|elif|while|for|with) .*[\w)\]"']|else|try|finally|except\b[\w .]*)\s*$/;
const PYTHON_TEXT =
  /#.*|"""[\s\S]*?(?<!\\)"""|'''[\s\S]*?(?<!\\)'''|"(?:\\[\s\S]|[^"\\\n])*"|'(?:\\[\s\S]|[^'\\\n])*'/g;

const isBalanced = (code: string): boolean => code.split(/[([{]/).length === code.split(/[)\]}]/).length;

function conflictIn(text: string): Span | undefined {
  const at = text.search(CONFLICT);
  return at < 0 ? undefined : lineAt(text, at);
}

export function pythonSyntaxError(source: Source): Span | undefined {
  const { text, firstError } = source;
  const oldPrint = source.all('PrintStatement').find((node) => /^print +["'\w]/.test(source.textOf(node)));
  if (oldPrint && !firstError && !/^#!.*python2/.test(text)) return spanOf(oldPrint);
  if (!firstError) return undefined;
  const line = lineAt(text, firstError.start);
  const codeOf = (start: number, end: number): string => text.slice(start, end).replace(PYTHON_TEXT, '_');
  const header = text.slice(line.start, line.end).replace(PYTHON_TEXT, (found) => (found[0] === '#' ? '' : '_'));
  const lacksColon =
    OPEN_HEADER.test(header) && !header.includes(':') && isBalanced(header) && isBalanced(codeOf(0, line.start));
  // Since 3.12 an f-string may hold its own kind of quote, which this count cannot follow.
  const isUnclosed = !isBalanced(codeOf(0, text.length)) && !/\bf(["'])(?:(?!\1).)*\{[^}\n]*\1/.test(text);
  return conflictIn(text) ?? (lacksColon || isUnclosed ? line : undefined);
}

export function javascriptSyntaxError(source: Source): Span | undefined {
  const { text, firstError } = source;
  if (!firstError) return undefined;
  // With no other error before it, one at the very end is a bracket or a template that never closes.
  const isCutShort = firstError.start >= text.trimEnd().length && !isBalanced(text);
  return conflictIn(text) ?? (isCutShort ? lineAt(text, text.trimEnd().length) : undefined);
}
