/**
 * The parser is shown a copy of the text in which a few characters are swapped for inert ones. Nothing moves, and the
 * model takes its words from the true text, so a masked mark is simply read as it was typed.
 */

const INERT = '%';

/** Markdown reads nothing inside these elements, up to their closing tag. */
const verbatimName = String.raw`(?:pre|script|style)(?![\w-])`;
const verbatimOpener = new RegExp(`<(?=(${verbatimName}))`, 'g');
const tagName = String.raw`\/?(?!${verbatimName})[A-Za-z][\w-]*`;
const tagAlone = new RegExp(String.raw`^[ \t]*<${tagName}(?:[ \t][^<>\n]*)?\/?>(?=[ \t]*$)`, 'gm');
const listMark = String.raw`(?:[-+*]|\d{1,9}[.)])[ \t]`;
const margin = String.raw`[ \t>]*(?:${listMark}[ \t>]*)*`;
/** Below `[name]:`, angle brackets hold a link's target. */
const tagFirst = new RegExp(String.raw`^(?<!\]: ?\n)(${margin})<(?=${tagName}[\s/>])`, 'gm');
/** A quote or list mark so far into a line's margin that nesting on could overflow the stack. */
const deepMark = new RegExp(String.raw`^((?:[ \t>]|${listMark}){100}[ \t]*)[-+*>\d]`, 'gm');
/** No rule needs more of emphasis than to drop its marks, and nesting it takes a parser quadratic time or its stack. */
const emphasisOpener = /(?<!\*)\*+(?=[^* \t\n])|(?<!_)_+(?=[^_ \t\n])/g;
/** Images can nest without limit, and links cannot. Later ones are read as links, so their targets are still checked. */
const MAX_IMAGES = 500;

/** Authors wrap instructions in tags such as `<rules>`. An agent reads on inside them, so the parser must too. */
function withoutTagBlocks(text: string): string {
  return text.replace(tagAlone, (tag) => ' '.repeat(tag.length)).replace(tagFirst, `$1${INERT}`);
}

/** An element that is left open would hide the rest of the file. It is open if its next tag is not a closing one. */
function withoutOpenElements(text: string): string {
  return text.replace(verbatimOpener, (bracket, name: string, at: number) => {
    const nextTag = new RegExp(String.raw`<(/?)${name}(?![\w-])`, 'gi');
    nextTag.lastIndex = at + 1;
    return nextTag.exec(text)?.[1] ? bracket : INERT;
  });
}

/** The text for the parser, in which every line ends in a line feed. */
export function masked(text: string): string {
  const lines = text.replaceAll('\r\n', ' \n').replaceAll('\r', '\n').replace(deepMark, `$1${INERT}`);
  let images = 0;
  return withoutOpenElements(withoutTagBlocks(lines))
    .replace(emphasisOpener, (marks) => INERT.repeat(marks.length))
    .replaceAll('![', (mark) => (++images > MAX_IMAGES ? `${INERT}[` : mark));
}
