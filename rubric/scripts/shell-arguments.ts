import type { Case, SyntaxNode, Word } from 'unbash';
import { FLAG, type Flag, type ScriptFacts, type Subcommand } from './script';
import { functionAmong, type PlacedCommand, spanOf, walkShell } from './shell-nodes';

const ALL_ARGUMENTS = /\$\{?[@*]/;
const READS_ARGUMENTS = /\$\{?[1-9@*#]|\bgetopts\b/;
const ONLY_LOOKS = /^(?:echo|printf|set|getopts?|\[|test)$/;
/** `REST+=("$1")`, `REST="$REST $1"` and `REST=("$@")`. */
const GATHERS = /^\w+\+=\(? ?"? ?\$\{?(?:1|arg)\b|^(\w+)="\$\{?\1\}? \$\{?(?:1|arg)|\$\{?[@*]/;
const REFUSES = /\b(?:exit [1-9]|\w*usage|\w*help|die)\b/;

function refuses({ items }: Case, pattern: RegExp, text: string): boolean {
  return items.some(
    (item) => item.pattern.some((word) => pattern.test(word.text)) && REFUSES.test(text.slice(item.pos, item.end)),
  );
}

/** The patterns of a `case` on the first argument, outside any loop, which turns everything else away. */
function subcommandsIn(choice: Case, around: readonly SyntaxNode[], text: string): Subcommand[] {
  const isTop =
    around.every(({ type }) => !/^(?:While|For|If|Case)$/.test(type)) && (functionAmong(around) ?? 'main') === 'main';
  const variable = /^"?\$\{?(\w+)/.exec(choice.word.text)?.[1];
  const before = text.slice(0, choice.pos);
  const setAt =
    variable === '1'
      ? choice.pos
      : before.search(new RegExp(String.raw`^[ \t]*(?:local )?${variable}="?\$\{?1\b`, 'm'));
  if (!isTop || setAt < 0 || /\bshift\b/.test(before.slice(0, setAt)) || !refuses(choice, /^\*$/, text)) return [];
  const words = choice.items
    .flatMap(({ pattern }) => pattern)
    .filter((word) => word.text !== '*' && !word.value.startsWith('-'));
  if (words.some(({ value }) => /[*?[$]/.test(value))) return [];
  return words.filter(({ value }) => value).map((word) => ({ name: word.value, ...spanOf(word) }));
}

function flagsIn(patterns: Word[], commands: PlacedCommand[]): Flag[] {
  const tested = commands
    .filter(({ name }) => name === '[' || name === 'test')
    .flatMap(({ words }) => words.filter((_, at) => /^==?$/.test(words[at - 1]?.value ?? '')));
  const spelt = [...patterns, ...tested].map((word) => ({ name: word.value.replace(/=?\*?$/, ''), ...spanOf(word) }));
  const letters = commands
    .flatMap(({ name, words }) => (name === 'getopts' ? words.slice(0, 1) : []))
    .flatMap((word) => (word.value.match(/[a-z]/gi) ?? []).map((letter) => ({ name: `-${letter}`, ...spanOf(word) })));
  return [...spelt.filter(({ name }) => FLAG.test(name)), ...letters];
}

export function shellArguments(
  root: SyntaxNode,
  text: string,
  commands: PlacedCommand[],
  functions: Set<string>,
): Pick<ScriptFacts, 'argumentStyle' | 'flags' | 'subcommands'> {
  const givenAll = commands.filter(({ command }) => ALL_ARGUMENTS.test(text.slice(command.pos, command.end)));
  // Inside a function, `"$@"` is the script's arguments only if the function was given them.
  const holders = new Set<string | undefined>([undefined]);
  for (const holder of holders) {
    for (const { name, around } of givenAll) if (functionAmong(around) === holder) holders.add(name);
  }
  const patterns: Word[] = [];
  let subcommands: Subcommand[] = [];
  let [gathers, refusesFlags] = [false, false];
  walkShell(root, (node, around) => {
    if (node.type === 'CaseItem') patterns.push(...node.pattern);
    else if (node.type === 'TestBinary') patterns.push(node.right);
    else if (node.type === 'Assignment') gathers ||= GATHERS.test(node.text) && holders.has(functionAmong(around));
    else if (node.type === 'Case') {
      refusesFlags ||= refuses(node, /^--?\*$/, text);
      if (subcommands.length === 0) subcommands = subcommandsIn(node, around, text);
    }
  });
  const handsOn = [...holders].some((name) => name !== undefined && !functions.has(name) && !ONLY_LOOKS.test(name));
  const ownStyle = READS_ARGUMENTS.test(text) ? 'by-hand' : 'unread';
  const argumentStyle = handsOn || (gathers && !refusesFlags) ? 'passed-on' : ownStyle;
  return { argumentStyle, flags: flagsIn(patterns, commands), subcommands };
}
