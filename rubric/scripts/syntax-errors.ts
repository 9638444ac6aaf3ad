import { lineAt } from '../lines';
import type { Span } from '../span';
import { type Source, spanOf } from './syntax-nodes';

// Lezer's grammars trail the languages, so an error of theirs counts only where a second sign confirms it.

const CONFLICT = /^<{7} .*\r?\n[\s\S]*?^={7}\r?$/m;
const OPEN_HEADER =
  /^\s*(?:(?:async )?def \w+\(.*\)|class \w+(?:\(.*\))?|(?:if|elif|while|for|with) .*[\w)\]"']|else|try|finally|except\b[\w .]*)\s*$/;
const PYTHON_TEXT = /#.*|("""|''')(?:\\[\s\S]|[^\\])*?\1|"(?:\\\r?[\s\S]|[^"\\\n])*"|'(?:\\\r?[\s\S]|[^'\\\n])*'/g;

/** Since 3.12 an f-string may hold its own kind of quote, or a line end, which `PYTHON_TEXT` cannot follow. */
const NESTS_QUOTES = /\b(?:r?[ft]|[ft]r)(["'])(?:(?!\1).)*\{(?:(?!\1)[^}\n])*(?:\1|$)/im;
/** What no Python holds outside its strings and comments: a stray quote, a typographic mark, or `if x = 1:`. */
const NO_PYTHON = /["'“”‘’，：；（）]|^[ \t]*(?:if|elif|while) [\w.]+ = .*:$/m;

/** How many more brackets open than close. */
const surplus = (code: string): number => code.split(/[([{]/).length - code.split(/[)\]}]/).length;
const isBalanced = (code: string): boolean => surplus(code) === 0;

function conflictIn(text: string): Span | undefined {
  const at = text.search(CONFLICT);
  return at < 0 ? undefined : lineAt(text, at);
}

/** Where the first line starts that is indented otherwise than the line before allows, or -1. */
function misindentedAt(code: string): number {
  let [depth, levels, previous] = [0, [0], ''];
  for (const { 0: line, index } of code.matchAll(/^.*\S.*/gm)) {
    if (depth === 0 && !previous.endsWith('\\')) {
      const [margin, last = 0] = [line.search(/\S/), levels.at(-1)];
      if (previous.endsWith(':') ? margin <= last : !levels.includes(margin)) return index;
      levels = [...levels.filter((level) => level < margin), margin];
    }
    depth += surplus(line);
    previous = line.trimEnd();
  }
  return -1;
}

export function pythonSyntaxError(source: Source): Span | undefined {
  const { text, firstError } = source;
  const oldPrint = source.all('PrintStatement').find((node) => /^print +["'\w]/.test(source.textOf(node)));
  if (oldPrint && !firstError && !/^#!.*python2/.test(text)) return spanOf(oldPrint);
  const conflict = firstError && conflictIn(text);
  if (conflict || NESTS_QUOTES.test(text)) return conflict;
  const code = text.replace(PYTHON_TEXT, (found) => (found[0] === '#' ? ' ' : '_').repeat(found.length));
  const line = firstError && lineAt(text, firstError.start);
  const header = line ? code.slice(line.start, line.end) : '';
  const lacksColon =
    OPEN_HEADER.test(header) && !header.includes(':') && isBalanced(header) && isBalanced(code.slice(0, line?.start));
  if (lacksColon || !isBalanced(code)) return line;
  // The grammar lets these pass.
  const at = [code.search(NO_PYTHON), misindentedAt(code)].find((index) => index >= 0);
  return at === undefined ? undefined : lineAt(text, at);
}

export function javascriptSyntaxError(source: Source): Span | undefined {
  const { text, firstError } = source;
  if (!firstError) return undefined;
  // Strings upset the count in the text, and newer syntax that in the tree, but hardly both by the same number.
  let inTree = 0;
  for (const cursor = source.tree.cursor(); cursor.next(); )
    if (cursor.name.length === 1) inTree += surplus(cursor.name);
  const isUnpaired = surplus(text) !== 0 && (surplus(text) === inTree || firstError.start >= text.trimEnd().length);
  return conflictIn(text) ?? (isUnpaired ? lineAt(text, Math.min(firstError.start, text.trimEnd().length)) : undefined);
}
