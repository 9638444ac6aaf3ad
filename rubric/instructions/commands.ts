import type { CodeBlock, CodeLine, MarkdownDocument, Passage, Sentence } from '../markdown/document';
import { indexIn, overlapping } from '../markdown/lookup';
import { spanIn } from '../markdown/wording';
import type { Span } from '../span';
import { closes, find, has, isOnly, opens } from '../words/cues';
import { downloaders, interpreters, optionalPrograms } from '../words/programs';
import { once } from './once';
import { bare, clausesOf, forbids, isOrder } from './speech';
import { crossMark, isLabel, isShown } from './surroundings';

/** A line of a shell block, or a piece of inline code. */
export interface Command extends Span {
  text: string;
  place: Passage | CodeBlock;
}

const MAX_COMMAND_LENGTH = 1000;
const commandLanguage = /^(?:(?:ba|z|fi|pw)?sh|shell(?:-?session)?|console|terminal|powershell|ps1|cmd|bat|sql|)$/;
const tickMark = /[✅✓✔]/u;
const comment = /^\s*(?:#|--\s|\/\/|REM\b)/;

export function shellCommentIn(line: string): string {
  return /(?:^|\s)# (.*)/.exec(line)?.[1] ?? '';
}

/** A line that ends in a backslash, or in PowerShell's backtick, goes on in the next. Spaces fill the gap, so that offsets still hold. */
function joinedLines({ lines }: CodeBlock): CodeLine[] {
  const joined: CodeLine[] = [];
  for (const line of lines) {
    const last = joined.at(-1);
    if (
      last &&
      /(?:[^\\]\\| `)$/.test(last.text) &&
      last.text.length < MAX_COMMAND_LENGTH &&
      !comment.test(last.text)
    ) {
      const text = last.text.slice(0, -1).padEnd(line.start - last.start) + line.text;
      joined[joined.length - 1] = { start: last.start, end: line.end, text };
    } else joined.push(line);
  }
  return joined;
}

/** Whether a comment, a label or a heading says that the commands with it are wrong. */
function marksMistake(label: string): boolean {
  return crossMark.test(label) || isOnly('mistakeLabel', /[\p{L}][\p{L} ]*/u.exec(label)?.[0].trim() ?? '');
}

function showsMistakes({ leadIn, section }: CodeBlock): boolean {
  const label = leadIn?.section === section && isLabel(leadIn) ? leadIn.prose : '';
  return marksMistake(label) || (!tickMark.test(label) && marksMistake(section.title));
}

export function commandLines(block: CodeBlock): Command[] {
  if (!commandLanguage.test(block.language)) return [];
  const commands: Command[] = [];
  const isMistakeBlock = showsMistakes(block);
  let [heredoc, isCounterExample] = ['', isMistakeBlock];
  for (const { start, text } of joinedLines(block)) {
    if (heredoc) heredoc = text.trim() === heredoc ? '' : heredoc;
    else if (!text.trim()) isCounterExample = isMistakeBlock;
    else if (comment.test(text)) {
      const words = text.replace(comment, '').trim();
      // In "Publish it, and do not wait", the ban is on something other than the command.
      const [opening = ''] = words.split(/[,;(，；（]/, 1);
      isCounterExample = marksMistake(words) || has('ban', opening) || (isMistakeBlock && !tickMark.test(words));
    } else if (!isCounterExample && !crossMark.test(text) && !marksMistake(shellCommentIn(text))) {
      const code = text.slice(0, MAX_COMMAND_LENGTH).split(/\s#\s/, 1)[0] ?? '';
      commands.push({ start, end: start + code.length, text: code, place: block });
      heredoc = /<<-? ?['"]?([A-Z_]{2,20})/.exec(code)?.[1] ?? '';
    }
  }
  return commands;
}

export const commandsOf = once(({ codeBlocks, codeSpans }: MarkdownDocument): Command[] => {
  const inline = codeSpans
    .filter(({ code }) => code.length <= MAX_COMMAND_LENGTH)
    .map(({ content, code, passage }) => ({ start: content.start, end: content.end, text: code, place: passage }));
  return [...codeBlocks.flatMap(commandLines), ...inline].sort((a, b) => a.start - b.start);
});

/** The words of the sentence that come before inline code, or those that lead into a block. */
export function wordsBefore({ start, place }: Command): string {
  if ('lines' in place)
    return place.leadIn?.section === place.section ? (place.leadIn.sentences.at(-1)?.prose ?? '') : '';
  const [sentence] = overlapping(place.sentences, { start, end: start + 1 });
  return sentence?.prose.slice(0, Math.max(0, indexIn(sentence, start) - 1)).slice(-MAX_COMMAND_LENGTH) ?? '';
}

/** Whether the agent is told to run it, as against being shown it, warned of it or given a table to look it up in. */
export function isOrdered(command: Command): boolean {
  const { place } = command;
  if (isShown(place)) return false;
  const before = wordsBefore(command);
  // Only a lead-in that ends in a colon is about the block under it.
  const isAbout = !('lines' in place) || /[:：]$/.test(before);
  if (isAbout && (forbids(before) || crossMark.test(before))) return false;
  // A block may hold a list of commands to watch for.
  if ('lines' in place) return !/^\s*[-*•] /.test(command.text);
  if (place.kind !== 'paragraph') return false;
  const standsAlone = place.item !== undefined && place.text.length <= command.text.length + 3;
  if (standsAlone || closes('runOrder', before.slice(-20).trimEnd()) || /[:：] ?$/.test(before)) return true;
  // A step may also tell of a command, or have the agent look for it.
  const isPartOfOrder = !clausesOf(before).at(-1) || (isOrder(before) && !opens('inquiry', bare(before)));
  return place.item?.list.ordered === true && isPartOfOrder;
}

const commandStart = String.raw`(?<=^\s{0,40}(?:\$ )?|[|;&(] {0,40}|\bsudo )`;
const script = /[\w./${}~-]{0,200}?([\w-]{1,80}\.(?:py|sh|[cm]?[jt]s|rb|pl|php|ps1))(?![\w.])/;
const scriptCall = new RegExp(
  String.raw`(?:\b${interpreters} (?:[^|;&]{0,100}?[ "'/])??|^\s{0,40}(?=[\w.$/{}-]{0,100}(?:scripts|\.)/))${script.source}`,
);
const download = new RegExp(
  String.raw`${commandStart}(${downloaders})\s[^|;]{0,400}?(https?://([\w.-]{1,200})[^\s"')]{0,400})`,
  'di',
);
const address = /https?:\/\/([\w.-]{0,200}\w)(?:[\w./?=&%:~-]{0,400}[\w/])?/;
const optionalCall = new RegExp(String.raw`${commandStart}${optionalPrograms}(?= \S)`);
const localHost = /^(?:localhost|127\.|0\.0\.0\.0|host\.docker\.internal)|\.local(?:host)?$|^[^.]*$/;

function within({ start }: Command, from: number, length: number): Span {
  return { start: start + from, end: start + from + length };
}

/** A request to another machine: its span runs from the program, if there is one, to the end of the address. */
interface NetworkCall extends Span {
  /** Or the verb that asks for it. */
  program: string;
  host: string;
  place: Passage | CodeBlock;
}

export function networkCallIn(command: Command): NetworkCall | undefined {
  const match = command.text.includes('://') ? download.exec(command.text) : null;
  const [call = '', program = '', , host = ''] = match ?? [];
  if (!match || localHost.test(host)) return undefined;
  return { ...within(command, match.index, call.length), program, host, place: command.place };
}

const MAX_ASIDE = 80;

function downloadIn(sentence: Sentence): NetworkCall | undefined {
  const match = address.exec(sentence.text);
  const [whole = '', host = ''] = match ?? [];
  if (!match || localHost.test(host) || isShown(sentence.passage)) return undefined;
  // An address in brackets is something to read, not what is fetched.
  if (/[(（][^)）]*$/.test(sentence.text.slice(0, match.index).slice(-MAX_ASIDE))) return undefined;
  const words = bare(sentence.prose.replace(/_+/g, '_'));
  const { from = 0, to = 0 } = find('request', words) ?? {};
  const verb = words.slice(from, to);
  // English opens with the verb; Chinese may name the source first.
  if (!verb || (from > 0 && /\w/.test(verb)) || !isOrder(words) || forbids(words)) return undefined;
  return { ...spanIn(sentence, match.index, match.index + whole.length), program: verb, host, place: sentence.passage };
}

/** The first step that says in words to fetch an address. */
export function downloadInWords({ steps }: MarkdownDocument): NetworkCall | undefined {
  return steps.flatMap(({ passage }) => passage?.sentences.map(downloadIn) ?? []).find(Boolean);
}

export function optionalProgramIn(command: Command): (Span & { program: string }) | undefined {
  const match = optionalCall.exec(command.text);
  return match ? { ...within(command, match.index, match[0].length), program: match[0] } : undefined;
}

/** Whether the agent is told to run a script that comes with the skill. */
export function runsScript(document: MarkdownDocument): boolean {
  return commandsOf(document).some(({ text }) => text.includes('scripts/') && scriptCall.test(text));
}
