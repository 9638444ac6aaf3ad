import { posix } from 'node:path';
import { type Invocation, programName } from '../../rubric/model/invocation';

/** A command without what differs from machine to machine: its interpreter, its install path, its wrappers. */
export interface Signature {
  /** A shipped script's path, or else a program's name. */
  program: string;
  isShipped: boolean;
  flags: string[];
  operands: string[];
}

/** They only show things, so they cure nothing. */
export const INSPECTS =
  /^(?:cat|head|tail|less|more|nl|bat|type|Get-Content|sed|awk|grep|rg|jq|cut|sort|uniq|tr|xargs|diff|ls|dir|find|tree|wc|stat|file|du|which|whereis|command|pwd|echo|printf|test|\[|true|sleep|env|printenv)$/;
/** They change only the shell's own state. */
export const SHELL_STATE = /^(?:cd|pushd|popd|export|set|unset|source|exit|read|local)$/;
/** Agents run these all day for reasons of their own, so the name alone does not tie one to a line. */
const EVERYDAY = /^(?:mkdir|cp|mv|rm|touch|chmod|ln|tee|curl|wget|python|node|bash|sh|uv)$/;

const PLAIN_WORD = /^[a-z][a-z\d_:-]*$/;
const PLACEHOLDER = /[<>{}$[\]]|\.\.\.|…|^[A-Z_]+$|path\/to/;
/** What an agent adds to an address that the text gives. */
const QUERY = /\?[\w-]+=.*/s;
const INSTALLS = /^(?:install|add|i)$/;

/** Their first word is a subcommand, as in `uv add`, and no program to start. */
const PACKAGE_MANAGER = /^(?:uv|poetry|pipenv|pdm|conda|pnpm|bun|deno)$/;

/** One name for `pip`, `pip3` and `/usr/bin/pip3.12`. */
export function commonName(program: string): string {
  return programName(program)
    .replace(/(?<=.)@[\w.]+$|(?<=^apt)-get$/, '')
    .replace(/^(python|pip)[\d.]+$/, '$1');
}

export function signatureOf({ program, args, target, targetArgs }: Invocation, script?: string): Signature {
  const isSubcommand =
    PACKAGE_MANAGER.test(program.value) && target === args[0] && PLAIN_WORD.test(target?.value ?? '');
  const started = isSubcommand ? undefined : target;
  const name = commonName((started ?? program).value);
  const words = (started ? targetArgs : args).map(({ value }) => value);
  const isFlag = (word: string): boolean => /^--?[A-Za-z]/.test(word);
  return {
    program: script ?? name,
    isShipped: script !== undefined,
    flags: words.filter(isFlag).map((flag) => flag.replace(/=.*/s, '')),
    operands: words.filter((word) => !isFlag(word)),
  };
}

export function asksForHelp({ flags, operands }: Signature): boolean {
  return flags.some((flag) => /^--(?:help|version)$/.test(flag)) || (flags.includes('-h') && operands.length === 0);
}

/** The words of a line that choose what a program does, as in `gh pr list`. Git's second word is a remote or a branch. */
export function subcommandsOf({ program, operands }: Signature, text: string): string[] {
  const most = program === 'git' || INSTALLS.test(operands[0] ?? '') ? 1 : 2;
  const words = text.split(/\s+/);
  const leading = words.slice(words.indexOf(operands[0] ?? '') - 1);
  // A word after a flag is that flag's value.
  if (leading[0]?.startsWith('-') && leading[0] !== '-m') return [];
  const count = operands.findIndex((word, at) => at >= most || !PLAIN_WORD.test(word) || leading[at + 1] !== word);
  return operands.slice(0, count < 0 ? undefined : count);
}

const packageName = (operand: string): string => operand.replace(/(?<=.)[@=<>[].*/, '').toLowerCase();

/** How well a call fits a line of the text: the higher the better, and `undefined` where it is another command. */
export function fit(line: Signature, subcommands: string[], call: Signature): number | undefined {
  if (line.program !== call.program || asksForHelp(line) !== asksForHelp(call)) return undefined;
  if (!subcommands.every((word) => call.operands.includes(word))) return undefined;
  const literal = line.operands.slice(subcommands.length).filter((word) => !PLACEHOLDER.test(word));
  const named = INSTALLS.test(subcommands[0] ?? '') ? packageName : (word: string) => posix.basename(word);
  const given = call.operands.flatMap((word) => [word, word.replace(QUERY, '')]).map(named);
  const sharedOperands = literal.filter((word) => given.includes(named(word))).length;
  const sharedFlags = line.flags.filter((flag) => call.flags.includes(flag)).length;
  const missingFlags = line.flags.length - sharedFlags;
  if (named === packageName && literal.length > 0 && sharedOperands === 0) return undefined;
  if (!line.isShipped && (INSPECTS.test(line.program) || EVERYDAY.test(line.program))) {
    if (missingFlags > 0 || sharedOperands < literal.length) return undefined;
  }
  return 4 * subcommands.length + 2 * sharedFlags - missingFlags + sharedOperands;
}

/** Where several lines show a program with different flags, a call with none of them carries out none of them. */
export function isOtherUse({ isShipped, flags }: Signature, call: Signature): boolean {
  return !isShipped && flags.length > 0 && !flags.some((flag) => call.flags.includes(flag));
}

/** A line such as `ls <folder>` fits so many calls that its use cannot be told. */
export function isDistinctive({ program, isShipped, operands }: Signature): boolean {
  if (isShipped) return true;
  if (SHELL_STATE.test(program) || /^(?:echo|printf|pwd|sleep|true)$/.test(program)) return false;
  return !(INSPECTS.test(program) || EVERYDAY.test(program)) || operands.some((word) => !PLACEHOLDER.test(word));
}
