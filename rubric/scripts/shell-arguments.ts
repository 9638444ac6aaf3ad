import type { Case, SyntaxNode, Word } from 'unbash';
import { type Arguments, FLAG, type Flag, type Subcommand, type Use } from './script';
import { functionAmong, type PlacedCommand, spanOf, walkShell } from './shell-nodes';

const ALL_ARGUMENTS = /\$\{?[@*]/;
const READS_ARGUMENTS = /\$\{?[1-9@*#]|\bgetopts\b/;
const ONLY_LOOKS = /^(?:echo|printf|set|getopts?|\[|test)$/;
/** `REST+=("$1")`, `REST="$REST $1"` and `REST=("$@")`. */
const GATHERS = /^\w+\+=\(? ?"? ?\$\{?(?:1|arg)\b|^(\w+)="\$\{?\1\}? \$\{?(?:1|arg)|\$\{?[@*]/;
const REFUSES = /\b(?:exit [1-9]|\w*usage|\w*help|die)\b/i;
const SCRIPT_NAME = /[\w.-]+\.(?:py|sh|[cm]?[jt]s)$/;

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

/** A `case` that sees every argument, and stops at any flag that it does not list. */
function isStrictLoop(choice: Case, around: readonly SyntaxNode[], text: string): boolean {
  const isOutermost = around.every(({ type }) => !/^(?:Function|If|Case)$/.test(type));
  return (
    isOutermost &&
    around.some(({ type }) => type === 'While') &&
    /^"?\$\{?1\b/.test(choice.word.text) &&
    !/\b(?:break|exec)\b|\+=/.test(text.slice(choice.pos, choice.end)) &&
    choice.items.some(
      ({ pattern, pos, end }) =>
        pattern.some((word) => /^-{0,2}\*$/.test(word.text)) && /\bexit [1-9]/.test(text.slice(pos, end)),
    )
  );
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
): Arguments & { delegates: Use[] } {
  const givenAll = commands.filter(({ command }) => {
    const written = text.slice(command.pos, command.end);
    return ALL_ARGUMENTS.test(written) && !/\bgetopt\b/.test(written);
  });
  // Inside a function, `"$@"` is the script's arguments only if the function was given them.
  const holders = new Set<string | undefined>([undefined]);
  for (const holder of holders) {
    for (const { name, around } of givenAll) if (functionAmong(around) === holder) holders.add(name);
  }
  const patterns: Word[] = [];
  let subcommands: Subcommand[] = [];
  let [gathers, refusesFlags] = [false, false];
  let strictLoop: Case | undefined;
  walkShell(root, (node, around) => {
    if (node.type === 'CaseItem') patterns.push(...node.pattern);
    else if (node.type === 'TestBinary') patterns.push(node.right);
    else if (node.type === 'Assignment') gathers ||= GATHERS.test(node.text) && holders.has(functionAmong(around));
    else if (node.type === 'Case') {
      refusesFlags ||= refuses(node, /^--?\*$/, text);
      if (isStrictLoop(node, around, text)) strictLoop = node;
      if (subcommands.length === 0) subcommands = subcommandsIn(node, around, text);
    }
  });
  const receivers = givenAll.filter(
    ({ name, around }) =>
      holders.has(functionAmong(around)) &&
      !functions.has(name) &&
      !ONLY_LOOKS.test(name) &&
      !(strictLoop && around.includes(strictLoop)),
  );
  // A script that is given the arguments is read with this one.
  const delegates = receivers.flatMap(({ command, name, words }) => {
    const file = [name, ...words.map(({ value }) => value)].map((word) => SCRIPT_NAME.exec(word)?.[0]).find(Boolean);
    return file ? [{ name: file, ...spanOf(command), optional: true }] : [];
  });
  const flags = flagsIn(patterns, commands);
  const onlyDelegates = delegates.length > 0 && flags.length === 0;
  const ownStyle = strictLoop ? 'declared' : READS_ARGUMENTS.test(text) && !onlyDelegates ? 'by-hand' : 'unread';
  const handsOn = receivers.length > delegates.length || (gathers && !refusesFlags && !strictLoop);
  return { argumentStyle: handsOn ? 'passed-on' : ownStyle, flags, subcommands, delegates };
}
