import { type Case, type Command, parse, type SyntaxNode, type Word } from 'unbash';
import { lineAt } from '../lines';
import type { Span } from '../span';
import {
  asMessage,
  type Exit,
  FLAG,
  type Flag,
  noFacts,
  type ScriptFacts,
  type Subcommand,
  VARIABLE_NAME,
} from './script';
import { walkShell } from './shell-nodes';

const BUILT_IN =
  /^(?:alias|break|builtin|cd|command|continue|declare|echo|eval|exec|exit|export|false|getopts|hash|kill|let|local|mapfile|popd|printf|pushd|pwd|read|readarray|readonly|return|set|shift|shopt|source|test|trap|true|type|typeset|ulimit|umask|unset|wait)$/;
const ALL_ARGUMENTS = /\$\{?[@*]/;
const PRINTS = /^(?:echo|printf|\w*(?:err|log|warn|fail|print)\w*)$/;
const BRANCHES = new Set(['If', 'Case', 'AndOr']);

interface Placed {
  command: Command;
  name: string;
  words: Word[];
  around: SyntaxNode[];
}

const spanOf = ({ pos, end }: SyntaxNode): Span => ({ start: pos, end });
const wordsOf = ({ args }: Command): Word[] => args.filter((argument) => argument.type === 'Word');
const functionOf = ({ around }: Placed): string | undefined =>
  around.findLast((node) => node.type === 'Function')?.name.value;

function messageIn(words: Word[]): string | undefined {
  const text = words.flatMap(({ value }) => (/^-[en]+$|^%s(?:\\n)?$/.test(value) ? [] : value)).join(' ');
  const uncoloured = text.replace(/\$\{?(?:RED|GREEN|YELLOW|BLUE|CYAN|BOLD|NC|RESET)\b\}?/g, '');
  return asMessage(uncoloured.replace(/\$(?:\{[^}]*\}|\([^)]*\)|\w+|[@*?#])|%[sd]/g, '…'));
}

/** The first of the lines that are printed straight before a command. */
function printedBefore({ around }: Placed): string | undefined {
  const [list, statement] = around.slice(-2);
  if ((list?.type !== 'CompoundList' && list?.type !== 'Script') || statement?.type !== 'Statement') return undefined;
  let message: string | undefined;
  for (let index = list.commands.indexOf(statement) - 1; index >= 0; index--) {
    const command = list.commands[index]?.command;
    if (command?.type !== 'Command') break;
    if (PRINTS.test(command.name?.value ?? '')) message = messageIn(wordsOf(command)) ?? message;
  }
  return message;
}

function exitsAt(exit: Placed, commands: Placed[]): Exit[] {
  const digits = /^(?:\$\{\d:-)?(\d+)\}?$/.exec(exit.words[0]?.value ?? '')?.[1];
  const code = digits === undefined ? undefined : Number(digits);
  const message = printedBefore(exit);
  if (code === 0 || exit.words.length === 0 || (code === undefined && !message)) return [];
  // A function such as `die` always ends in its exit, and its callers give the message.
  const helper = exit.around.at(-4)?.type === 'Function' ? functionOf(exit) : undefined;
  const uses = commands.filter(({ name, words }) => name === helper && messageIn(words));
  if (uses.length === 0) return [{ ...spanOf(exit.command), code, message }];
  return uses.map(({ command, words }) => ({ ...spanOf(command), code, message: messageIn(words.slice(0, 1)) }));
}

function flagsIn(words: Word[], commands: Placed[]): Flag[] {
  const spelt = words.map((word) => ({ name: word.value.replace(/=?\*?$/, ''), ...spanOf(word) }));
  const letters = commands
    .flatMap(({ name, words: [letters] }) => (name === 'getopts' && letters ? [letters] : []))
    .flatMap((word) => (word.value.match(/[a-z]/gi) ?? []).map((letter) => ({ name: `-${letter}`, ...spanOf(word) })));
  return [...spelt.filter(({ name }) => FLAG.test(name)), ...letters];
}

/** The patterns of a `case` on the first argument, outside any loop, which turns everything else away. */
function subcommandsIn(choice: Case, text: string): Subcommand[] {
  const variable = /^"?\$\{?(\w+)/.exec(choice.word.text)?.[1];
  const isFirst = variable === '1' || new RegExp(String.raw`^\s*(?:local )?${variable}="?\$\{?1\b`, 'm').test(text);
  const other = choice.items.find(({ pattern }) => pattern.some((word) => word.text === '*'));
  if (!isFirst || !other || !/\b(?:exit [1-9]|\w*usage|\w*help|die)\b/.test(text.slice(other.pos, other.end)))
    return [];
  const words = choice.items.flatMap((item) => (item === other ? [] : item.pattern));
  if (words.some(({ value }) => /^[^-].*[*?[$]|^[*?[$]/.test(value))) return [];
  return words.filter(({ value }) => /^[a-z]/i.test(value)).map((word) => ({ name: word.value, ...spanOf(word) }));
}

function passesOn(text: string, commands: Placed[], functions: Set<string>): boolean {
  // Arguments that are gathered in a variable are taken to be meant for another program.
  const gathers = /\w\+?=\(?[^\n;]*(?:\$\{?[@*])|\w\+=\(? ?"? ?\$\{?(?:1|arg)\b|(\w+)="\$\{?\1\}? \$(?:1|arg)/;
  const isOwn = ({ name }: Placed): boolean =>
    functions.has(name) || /^(?:echo|printf|set|getopts?|\[|test)$/.test(name);
  const inLogger = (command: Placed): boolean => PRINTS.test(functionOf(command) ?? '');
  return (
    gathers.test(text.replace(/^\s*local (?:msg|message)=.*/gm, '')) ||
    commands.some(
      (each) => !isOwn(each) && !inLogger(each) && ALL_ARGUMENTS.test(text.slice(each.command.pos, each.command.end)),
    )
  );
}

export function readShell(text: string): ScriptFacts {
  const root = parse(text);
  const facts = noFacts();
  const commands: Placed[] = [];
  const compared: Word[] = [];
  const [functions, assigned] = [new Set<string>(), new Set<string>()];
  walkShell(root, (node, around) => {
    if (node.type === 'Function') functions.add(node.name.value);
    else if (node.type === 'Assignment' && !node.text.includes(`{${node.name}:`)) assigned.add(node.name);
    else if (node.type === 'For') assigned.add(node.name.value);
    else if (node.type === 'CaseItem') compared.push(...node.pattern);
    else if (node.type === 'TestBinary') compared.push(node.right);
    else if (node.type === 'Command' && node.name) {
      commands.push({ command: node, name: node.name.value, words: wordsOf(node), around: [...around] });
    } else if (node.type === 'Case' && facts.subcommands.length === 0) {
      const isTop = around.every(
        (outer) =>
          !/^(?:While|For|If|Case)$/.test(outer.type) && (outer.type !== 'Function' || outer.name.value === 'main'),
      );
      if (isTop && !/\bshift\b/.test(text.slice(0, node.pos))) facts.subcommands = subcommandsIn(node, text);
    } else if (node.type === 'SimpleExpansion' || node.type === 'ParameterExpansion') {
      const name = node.type === 'SimpleExpansion' ? node.text.slice(1) : node.parameter;
      const operation = node.type === 'ParameterExpansion' ? node.operation : undefined;
      const insists = operation?.type === 'Default' && operation.operator.endsWith('?');
      if (VARIABLE_NAME.test(name)) facts.variables.push({ name, ...spanOf(node), optional: !insists });
      if (insists) facts.exits.push({ ...spanOf(node), code: 1, message: messageIn([operation.operand]) });
    }
  });
  for (const placed of commands) {
    const { command, name, words, around } = placed;
    if (name === 'exit') facts.exits.push(...exitsAt(placed, commands));
    else if (name === 'read' || name === 'mapfile') for (const { value } of words) assigned.add(value);
    else if (name === '[' || name === 'test')
      compared.push(...words.filter((_, at) => /^==?$/.test(words[at - 1]?.value ?? '')));
    else if (name === 'source' || name === '.')
      facts.imports.push({ name: words[0]?.value ?? '', ...spanOf(command), optional: false });
    else if (/^[a-z][\w.+-]*$/.test(name) && !BUILT_IN.test(name) && !functions.has(name)) {
      const looksFirst =
        /\b(?:command -v|which|type|hash) ["$]/.test(text) ||
        text.includes(`-v ${name}`) ||
        text.includes(`which ${name}`);
      facts.programs.push({
        name,
        ...spanOf(command),
        optional: looksFirst || around.some(({ type }) => BRANCHES.has(type)),
      });
    }
  }
  const [error] = root.errors ?? [];
  const readsArguments = /\$\{?[1-9@*#]|\bgetopts\b/.test(text);
  return {
    ...facts,
    argumentStyle: passesOn(text, commands, functions) ? 'passed-on' : readsArguments ? 'by-hand' : 'unread',
    flags: flagsIn(compared, commands),
    variables: facts.variables.filter(({ name }) => !assigned.has(name)),
    exits: facts.exits.sort((a, b) => a.start - b.start),
    // zsh has syntax of its own, and carriage returns are a fault apart.
    syntaxError:
      error && !/^#!.*zsh|\r/.test(text) ? lineAt(text, Math.min(error.pos, text.trimEnd().length)) : undefined,
  };
}
