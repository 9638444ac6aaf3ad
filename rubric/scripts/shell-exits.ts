import type { Word } from 'unbash';
import { asMessage, type Exit } from './script';
import { functionAmong, type PlacedCommand, spanOf, wordsOf } from './shell-nodes';

const PRINTS = /^(?:echo|printf|\w*(?:err|log|warn|fail|print)\w*)$/;
const COLOUR = /\$\{?(?:RED|GREEN|YELLOW|BLUE|CYAN|BOLD|NC|RESET)\b\}?/g;
const FILLED_IN = /\$(?:\{[^}]*\}|\([^)]*\)|\w+|[@*?#])|%[sd]/g;

export function messageIn(words: Word[]): string | undefined {
  const text = words.flatMap(({ value }) => (/^-[en]+$|^%s(?:\\n)?$/.test(value) ? [] : value)).join(' ');
  return asMessage(text.replace(COLOUR, '').replace(FILLED_IN, '…'));
}

/** The first of the lines that are printed straight before a command. */
function printedBefore({ around }: PlacedCommand): string | undefined {
  const [list, statement] = around.slice(-2);
  if ((list?.type !== 'CompoundList' && list?.type !== 'Script') || statement?.type !== 'Statement') return undefined;
  let message: string | undefined;
  for (let index = list.commands.indexOf(statement) - 1; index >= 0; index--) {
    const command = list.commands[index]?.command;
    if (command?.type !== 'Command' || command.name?.value === 'exit') break;
    if (PRINTS.test(command.name?.value ?? '')) message = messageIn(wordsOf(command)) ?? message;
  }
  return message;
}

function exitsAt(exit: PlacedCommand, commands: PlacedCommand[]): Exit[] {
  const digits = /^(?:\$\{\d:-)?(\d+)\}?$/.exec(exit.words[0]?.value ?? '')?.[1];
  const code = digits === undefined ? undefined : Number(digits);
  const message = printedBefore(exit);
  if (code === 0 || exit.words.length === 0 || (code === undefined && !message)) return [];
  // A function such as `die` always ends in its exit, and its callers give the message.
  const helper = exit.around.at(-4)?.type === 'Function' ? functionAmong(exit.around) : undefined;
  const uses = helper ? commands.filter(({ name, words }) => name === helper && messageIn(words)) : [];
  if (uses.length === 0) return [{ ...spanOf(exit.command), code, message }];
  return uses.map(({ command, words }) => ({ ...spanOf(command), code, message: messageIn(words.slice(0, 1)) }));
}

export function shellExits(commands: PlacedCommand[]): Exit[] {
  return commands.filter(({ name }) => name === 'exit').flatMap((exit) => exitsAt(exit, commands));
}
