/**
 * The parser is shown a copy of the text in which a few characters are swapped for inert ones. Nothing moves, and the
 * model takes its words from the true text, so a masked mark is simply read as it was typed.
 */

const INERT = '‹';

const tagName = String.raw`\/?(?!(?:pre|script|style)\b)[A-Za-z][\w-]*`;
const tagAlone = new RegExp(String.raw`^[ \t]*<${tagName}(?:[ \t][^<>\n]*)?\/?>(?=[ \t]*$)`, 'gm');
const tagFirst = new RegExp(String.raw`^([ \t]*)<(?=${tagName}[\s/>])`, 'gm');

/** Authors wrap instructions in tags such as `<rules>`. An agent reads on inside them, so the parser must too. */
function withoutTagBlocks(text: string): string {
  return text.replace(tagAlone, (tag) => ' '.repeat(tag.length)).replace(tagFirst, `$1${INERT}`);
}

const marker = String.raw`(?:>|[-+*](?=[ \t])|\d{1,9}[.)](?=[ \t]))`;
const markerTooDeep = new RegExp(
  String.raw`^((?:[ \t]*${marker}){16}[ \t]*|[ \t>]{80}[ \t]*|\t{20}[ \t]*)(?=${marker}).`,
  'gm',
);

/** The parser recurses once for each level of quote or list. */
function withShallowNesting(text: string): string {
  return text.replace(markerTooDeep, `$1${INERT}`);
}

const MAX_STRAY_OPENERS = 32;
const MAX_LINKS_AND_TAGS = 1000;
const blockEnd = /((?:\r\n|\r(?!\n)|\n)[ \t]*(?=[\r\n]|[-+*] \S))/;
const closedLink = String.raw`\[[^[\]\n]{0,200}\](?:\([^()[<\n]{0,400}\)|(?![([]))`;
const closedTag = String.raw`<\/?[A-Za-z][^<>[\n"']{0,200}>`;
const opener = new RegExp(String.raw`${closedLink}|${closedTag}|([[\]<]|\x60{16,})`, 'g');

/** From each bracket that is not soon closed, the parser reads on to the end of the paragraph. */
function withFewStrayOpeners(block: string): string {
  let [strays, closed] = [0, 0];
  return block.replace(opener, (marks, stray) => {
    const isTooMany = stray ? ++strays > MAX_STRAY_OPENERS : ++closed > MAX_LINKS_AND_TAGS;
    return isTooMany ? INERT.repeat(marks.length) : marks;
  });
}

export function masked(text: string): string {
  return withShallowNesting(withoutTagBlocks(text)).split(blockEnd).map(withFewStrayOpeners).join('');
}
