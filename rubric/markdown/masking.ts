/**
 * The parser is shown a copy of the text in which a few characters are swapped for inert ones. Nothing moves, and the
 * model takes its words from the true text, so a masked mark is simply read as it was typed.
 */

const INERT = '%';

const tagName = String.raw`\/?(?!(?:pre|script|style)\b)[A-Za-z][\w-]*`;
const tagAlone = new RegExp(String.raw`^[ \t]*<${tagName}(?:[ \t][^<>\n]*)?\/?>(?=[ \t]*$)`, 'gm');
const margin = String.raw`[ \t>]*(?:(?:[-+*]|\d{1,9}[.)])[ \t][ \t>]*)*`;
/** Below `[name]:`, angle brackets hold a link's target. */
const tagFirst = new RegExp(String.raw`^(?<!\]: ?\n)(${margin})<(?=${tagName}[\s/>])`, 'gm');

/** Authors wrap instructions in tags such as `<rules>`. An agent reads on inside them, so the parser must too. */
function withoutTagBlocks(text: string): string {
  return text.replace(tagAlone, (tag) => ' '.repeat(tag.length)).replace(tagFirst, `$1${INERT}`);
}

/** All that comes before `start` becomes one empty line, and every line ends in a line feed. */
export function masked(text: string, start: number): string {
  const body = text.slice(start).replaceAll('\r\n', ' \n').replaceAll('\r', '\n');
  return (start > 0 ? '\n'.padStart(start) : '') + withoutTagBlocks(body);
}
