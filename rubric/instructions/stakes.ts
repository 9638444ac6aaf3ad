import type { CodeBlock, MarkdownDocument, Passage } from '../markdown/document';
import { overlapping } from '../markdown/lookup';
import type { Span } from '../span';
import { has, opens } from '../words/cues';
import { changingCommands, changingTools, remoteCommands } from '../words/programs';
import { type Command, commandsOf, isOrdered, networkCallIn, wordsBefore } from './commands';
import { destructiveActionsOf } from './destructive';
import { once } from './once';
import { proceduresOf } from './procedure';
import { bare, forbids } from './speech';
import { isShown, isUnder } from './surroundings';

/** An order at which a gap in the text can cost the user something. */
export interface Stake extends Span {
  /** The command or the order, as typed. */
  words: string;
  place: Passage | CodeBlock;
  /** It only saves a result to a file or a new record, which can fail but offers no harmful shortcut. */
  onlySaves?: boolean;
}

const changing = new RegExp(String.raw`(?<![\w./-])${changingCommands}`);
const toolName = new RegExp(`^${changingTools}$`);
const remote = new RegExp(String.raw`(?<![\w./-])${remoteCommands}`);
const shippedScript = /\bscripts\/[\w./-]{1,100}\.\w{2,3}\b/;
const siblingFolder = /^\.\.\/[\w-][\w./-]{0,100}\/[\w-]+\/?$/;

const procedureSteps = once((document: MarkdownDocument): Span[] =>
  proceduresOf(document).flatMap(({ steps }) => steps),
);

/** Whether something is part of a step of a procedure, as against a reference part of the skill. */
export function isInProcedure({ start }: Span, document: MarkdownDocument): boolean {
  return proceduresOf(document).some((procedure) => procedure.start <= start && start < procedure.end);
}

/** The innermost step of a procedure that holds an offset. */
export function stepAround({ start }: Span, document: MarkdownDocument): Span | undefined {
  const around = procedureSteps(document).filter((step) => step.start <= start && start < step.end);
  return around.sort((a, b) => b.start - a.start)[0];
}

function stakeIn(command: Command, pattern: RegExp): Stake[] {
  const words = pattern.exec(command.text)?.[0];
  return words && isOrdered(command) ? [{ ...command, words: words.trim() }] : [];
}

/** A script's effects cannot be seen in its command, so the step's own words tell. */
function writingScript(command: Command, document: MarkdownDocument): Stake[] {
  const { place } = command;
  const writes = 'prose' in place && has('scriptEffect', place.prose) && isInProcedure(command, document);
  return writes ? stakeIn(command, shippedScript) : [];
}

/** A tool of an MCP server is named for what it does: `notion-create-pages`, `MAIL_SEND_DRAFT`. */
function changingTool(command: Command, document: MarkdownDocument): Stake[] {
  const { text, place } = command;
  if (!('prose' in place) || !toolName.test(text) || !isInProcedure(command, document) || isShown(place)) return [];
  return forbids(wordsBefore(command)) ? [] : [{ ...command, words: text, onlySaves: /create/i.test(text) }];
}

function effectInWords(passage: Passage): Stake[] {
  const [first] = passage.sentences;
  const order = bare(first?.prose ?? '');
  if (!first || passage.row || !opens('effect', order) || isShown(passage) || forbids(order)) return [];
  return [
    {
      start: first.start,
      end: first.end,
      words: first.text.slice(-order.length),
      place: passage,
      onlySaves: opens('saving', order),
    },
  ];
}

/** The orders that write, send, delete or spend, in the order of the text. */
export const effectsOf = once((document: MarkdownDocument): Stake[] => {
  const commands = commandsOf(document).flatMap((command) => [
    ...stakeIn(command, changing),
    ...writingScript(command, document),
    ...changingTool(command, document),
  ]);
  const inWords = document.passages.filter((passage) => isInProcedure(passage, document)).flatMap(effectInWords);
  return [...destructiveActionsOf(document), ...commands, ...inWords]
    .filter(({ place }) => !isUnder('requirement', place.section))
    .sort((a, b) => a.start - b.start);
});

/** The first step of a procedure that stands on another machine or a folder outside the project. */
export function firstOutsideDependency(document: MarkdownDocument): Stake | undefined {
  const dependencyIn = (command: Command): Stake[] => {
    if (siblingFolder.test(command.text) && !isShown(command.place)) return [{ ...command, words: command.text }];
    const call = networkCallIn(command);
    if (call && isOrdered(command)) return [{ ...call, words: `${call.program} ${call.host}` }];
    return stakeIn(command, remote);
  };
  return proceduresOf(document).flatMap((procedure) =>
    overlapping(commandsOf(document), procedure).flatMap(dependencyIn),
  )[0];
}
