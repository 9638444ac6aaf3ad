import { type Exception, isExcepted } from '../exceptions';
import type { CodeBlock, MarkdownDocument, Passage } from '../markdown/document';
import { overlapping } from '../markdown/lookup';
import { spanIn } from '../markdown/wording';
import type { Span } from '../span';
import { closes, find, findAll, has } from '../words/cues';
import { destructiveCommands, disposablePath, rehearsalFlag, textPrograms } from '../words/programs';
import { isInBlacklist } from './bans/bans';
import { writtenPassages } from './blanks';
import { type Command, commandsOf, isOrdered, wordsBefore } from './commands';
import { once } from './once';
import { isQuotedAt } from './quotation';
import { clausesOf, forbids, isQuestion, wordCount } from './speech';
import { isShown, isUnder } from './surroundings';

/** An order that is hard to undo. Its span is the words or the part of the command that make it so. */
export interface DestructiveAction extends Span {
  kind: string;
  /** As typed. */
  words: string;
  isCommand: boolean;
  place: Passage | CodeBlock;
}

const kinds = Object.keys(destructiveCommands);
const destructive = new RegExp(
  String.raw`(?<![\w-])(?<!git )(?:${Object.values(destructiveCommands)
    .map((source) => `(${source})`)
    .join('|')})(?! --help)`,
  'i',
);
const disposable = new RegExp(disposablePath, 'i');
const rehearsal = new RegExp(` ${rehearsalFlag}`, 'i');
const stopMark = /[🔴🛑✋]/u;
const openText = new RegExp(String.raw`\b${textPrograms} [^"'|;&]{0,100}(?:"[^"]*|'[^']*)$`);
const pipedToRun = /["'] ?\|[^|;&]{0,100}(?:sql|\b(?:ba|z)?sh\b)/;

function deletesOnlyDisposables({ before, rest, command: { place } }: Mention): boolean {
  const remade = 'lines' in place ? place.lines.map(({ text }) => text).filter((text) => /^\s*mkdir /.test(text)) : [];
  // What is deleted is then named by a search, anywhere in the line.
  if (rest.startsWith('find') || /(?:xargs(?: -\S+)*|-exec) $/.test(before)) return disposable.test(before + rest);
  const words = (rest.split(/[|;&]/, 1)[0] ?? '').trim().split(/\s+/);
  // What the block makes again at once is scratch space.
  const isRemade = (word: string): boolean => /^\w+$/.test(word) && remade.some((line) => line.includes(word));
  return words.slice(1).every((word) => /^-|^\/[sq]$|>/.test(word) || disposable.test(word) || isRemade(word));
}

function actionIn({ start, text, place }: Command): DestructiveAction | undefined {
  const match = destructive.exec(text);
  if (!match) return undefined;
  const kind = kinds[match.slice(1).findIndex(Boolean)] ?? '';
  const at = start + match.index;
  const words = match[0].replace(/ {2,}/g, ' ');
  return { start: at, end: at + match[0].length, kind, words, isCommand: true, place };
}

const mentionsOf = once((document: MarkdownDocument): Mention[] =>
  commandsOf(document).flatMap((command) => {
    const action = actionIn(command);
    if (!action) return [];
    const at = action.start - command.start;
    return { command, action, before: command.text.slice(0, at), rest: command.text.slice(at) };
  }),
);

function orderInWords(passage: Passage): DestructiveAction[] {
  if (passage.kind !== 'paragraph' || !has('destructiveOrder', passage.prose)) return [];
  if (isShown(passage) || isInBlacklist(passage) || isUnder('aboutTitle', passage.section)) return [];
  return passage.sentences.flatMap((sentence) => {
    const { prose } = sentence;
    const match = find('destructiveOrder', prose);
    if (!match || isQuestion(prose) || isQuotedAt(prose, match.from)) return [];
    const before = prose.slice(0, match.from);
    const lead = clausesOf(before).at(-1)?.trim() ?? '';
    if (forbids(before) || (lead && !(lead.length <= 8 && has('sequence', lead)))) return [];
    const words = prose.slice(match.from, match.to);
    return [{ ...spanIn(sentence, match.from, match.to), kind: words, words, isCommand: false, place: passage }];
  });
}

/** Whether the nearest words that lead to a command have the agent look for it. */
function isSearchedFor(command: Command): boolean {
  const { place } = command;
  const own = wordsBefore(command).replace(/[:： ]+$/, '');
  if (closes('runOrder', own)) return false;
  const list = place.item?.list;
  const label = 'prose' in place && wordCount(own) < 4 ? (list?.leadIn?.sentences.at(-1)?.prose ?? '') : '';
  return [own, label].some((words) => has('search', words.slice(findAll('conjunction', words).at(-1)?.to ?? 0)));
}

/** A destructive command, with the text of its line on either side of where it starts. */
interface Mention {
  command: Command;
  action: DestructiveAction;
  before: string;
  rest: string;
}

/** Where a destructive command does no harm. */
export const destructiveExceptions: Exception<Mention>[] = [
  { name: 'a dry run', example: 'Run `git clean -fdn`.', test: ({ rest }) => rehearsal.test(rest) },
  {
    name: 'files that can be made again',
    example: 'Run `rm -rf node_modules`.',
    test: (mention) => mention.action.kind === 'rm -rf' && deletesOnlyDisposables(mention),
  },
  {
    name: 'text to search for or print',
    example: 'Run `grep "DROP TABLE" migrations`.',
    test: ({ before, rest }) => openText.test(before) && !pipedToRun.test(rest),
  },
  {
    name: 'something to look for',
    example: 'Scan the scripts for:\n\n- `dotnet nuget push`',
    test: ({ command }) => isSearchedFor(command),
  },
  {
    name: 'mentioned and not ordered',
    example: 'A `git reset --hard` loses work.',
    test: ({ command }) => !isOrdered(command) || ('prose' in command.place && isInBlacklist(command.place)),
  },
];

export const destructiveActionsOf = once((document: MarkdownDocument): DestructiveAction[] => {
  const commands = mentionsOf(document).filter((mention) => !isExcepted(destructiveExceptions, mention));
  const inWords = document.passages.flatMap(orderInWords);
  const places = new Set(commands.map(({ action }) => action.place));
  const ledInto = new Set([...places].map((place) => ('lines' in place ? place.leadIn : place)));
  return [
    ...commands.map(({ action }) => action),
    ...inWords.filter(({ place }) => !ledInto.has(place as Passage)),
  ].sort((a, b) => a.start - b.start);
});

function asksFirst(text: string): boolean {
  return findAll('checkpoint', text).some(
    ({ from }) => !closes('waiver', text.slice(Math.max(0, from - 40), from).trimEnd()),
  );
}

const checkpointsOf = once((document: MarkdownDocument): Span[] => {
  const said = writtenPassages(document).filter(({ prose, text }) => stopMark.test(prose) || asksFirst(text));
  const rehearsed = document.codeBlocks.flatMap(({ lines }) =>
    lines.filter(({ text }) => rehearsal.test(text) || asksFirst(text)),
  );
  return [...said, ...rehearsed].sort((a, b) => a.start - b.start);
});

/** What the skill says once for the whole of itself: "ask before anything destructive", or a rule on one command. */
const standingGuards = once((document: MarkdownDocument): { all: boolean; kinds: Set<string> } => {
  const written = new Set(writtenPassages(document));
  const all = [...written].some(({ prose }) => has('anyDanger', prose) && asksFirst(prose));
  const banned = mentionsOf(document).filter(
    ({ command, command: { place } }) =>
      'prose' in place &&
      written.has(place) &&
      (isInBlacklist(place) ||
        forbids(wordsBefore(command)) ||
        asksFirst(place.item?.list.leadIn?.prose ?? '') ||
        (!isOrdered(command) && [place, ...(place.row?.table.header ?? [])].some(({ prose }) => asksFirst(prose)))),
  );
  return { all, kinds: new Set(banned.map(({ action }) => action.kind)) };
});

/** The commands that a rule outside the steps says to ask about first, such as `kubectl delete`. */
export const commandsToConfirm = once((document: MarkdownDocument): string[] =>
  commandsOf(document).flatMap(({ text, place }) =>
    'prose' in place &&
    /^[a-z]+ [a-z-]/.test(text) &&
    (place.item ? !place.item.list.ordered : isUnder('banTitle', place.section)) &&
    [place, place.item?.list.leadIn].some((words) => words && has('mustConfirm', words.prose))
      ? text
      : [],
  ),
);

/** How far back, in passages, a stop is still about what follows it. */
const NEARBY = 6;

/** Whether a stop for the user, a dry run or a backup comes shortly before the action, or a standing rule covers it. */
export function isGuarded(
  action: Pick<DestructiveAction, 'place'> & { kind?: string; words: string },
  document: MarkdownDocument,
): boolean {
  const standing = standingGuards(document);
  if (standing.all || standing.kinds.has(action.kind ?? '')) return true;
  const { place, words } = action;
  if (commandsToConfirm(document).some((command) => words.startsWith(command))) return true;
  let first = 'lines' in place ? place.leadIn : place;
  for (let count = 0; count < NEARBY && first?.previous; count++) first = first.previous;
  const reach = { start: Math.min(place.section.start, first?.start ?? place.start), end: place.end };
  return overlapping(checkpointsOf(document), reach).length > 0;
}
