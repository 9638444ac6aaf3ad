import { parse } from 'unbash';
import { memoize } from '../memoize';
import { walkShell } from '../scripts/shell-nodes';
import type { Span } from '../span';

/** A word of a command, without its quotes. Variables and placeholders stay as they are written. */
export interface Word extends Span {
  value: string;
}

/** One program with its arguments. Spans index the line. */
export interface SimpleCommand extends Span {
  /** Each `NAME=value` in front of it, or standing alone. */
  assignments: Word[];
  words: Word[];
  /** It stands in brackets, so a `cd` ends with them. */
  inSubshell: boolean;
}

const KEPT_CHARACTERS = 100_000;
const PROMPT = /^\s*(?:[$>%!]|PS>) /;
const KEYWORD = /^\s*(?:if|then|else|elif|do|while|until)(?= )/;
const PLACEHOLDER = /<(?![\s(<])[^<>\n]{0,80}(?<!\s)>|\{\{[^{}\n]{1,80}\}\}/g;
/** Words after an arrow, or in brackets at the end where no subshell can start, are about the command. */
const REMARK = /(?<=\s)[→←].*|(?<=\S {2,9}|\w )\([^-].*\)$/;
/** The marks of a usage line, as in `[--out FILE]` and `(--a | --b)`. */
const OPTIONAL_PART = /(?<=\s)(?:\[(?=[^\s[])[^\n]{0,200}?\]+(?=[\s.]|$)|[({]-[^(){}\n]{1,200}[)}])/g;

const blank = (text: string): string => ' '.repeat(text.length);

/** The line as a shell could take it, at the same length. */
function asShell(line: string): string {
  return line
    .replace(PROMPT, blank)
    .replace(KEYWORD, blank)
    .replace(REMARK, blank)
    .replace(PLACEHOLDER, (found) => '_'.repeat(found.length))
    .replace(OPTIONAL_PART, (found) =>
      /^.-/.test(found) ? found.replace(/[[\]|(){}]/g, ' ') : '_'.repeat(found.length),
    )
    .replace(/(?<=\w)\|(?=\w)/g, '_');
}

/** The commands in a line as authors write it, with prompts and placeholders. */
export const simpleCommandsIn = memoize(KEPT_CHARACTERS, (line): SimpleCommand[] => {
  const shell = asShell(line);
  const wordAt = ({ pos, end }: { pos: number; end: number }): Word => ({
    start: pos,
    end,
    value: line.slice(pos, end).replace(/["']|\\(?=[ _])/g, ''),
  });
  const commands: SimpleCommand[] = [];
  walkShell(parse(shell), (node, around) => {
    if (node.type !== 'Command') return;
    commands.push({
      start: node.pos,
      end: node.end,
      assignments: node.prefix.filter(({ type }) => type === 'Assignment').map(wordAt),
      words: node.name ? [node.name, ...node.args].map(wordAt) : [],
      inSubshell: around.some(({ type }) => type === 'Subshell' || type === 'CommandExpansion'),
    });
  });
  return commands;
});
