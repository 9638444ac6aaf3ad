import { posix } from 'node:path';
import { simpleCommandsIn } from '../../rubric/model/command-line';
import { type Invocation, invocationOf } from '../../rubric/model/invocation';
import { scriptPaths } from '../../rubric/model/shipped-scripts';
import type { SkillFiles } from '../../rubric/snapshot';
import { escapeRegExp } from '../../rubric/words/escape-regexp';
import {
  changingCommands,
  commandVerbs,
  destroyingVerb,
  destructiveCommands,
  launchers,
  optionalPrograms,
  programFamilies,
  readingCommands,
  unmockablePrograms,
} from '../../rubric/words/programs';
import { isScriptMock } from '../../workspace/cases/case';
import { MOCK_NAME } from '../../workspace/cases/scenario';
import { t } from '../../workspace/locale';
import { withHook } from '../runners/mocks/script-hooks';

/** A command of the skill's text, by the mock that would see it. */
export interface Command {
  /** A program's name, or the path of one of the skill's scripts. */
  mock: string;
  words: string[];
}

/** Some calls to one mock. */
export interface Call {
  mock: string;
  /** A pattern that fits at the start of the arguments, and equally just after the program's name. */
  args: string;
}

/** Why something cannot be drilled. */
export interface Undrillable {
  reason: string;
  /** A script of the skill that cannot be hooked. A mock of it takes it out of the run's copy. */
  script?: string;
}

const UNMOCKABLE = new RegExp(`^${unmockablePrograms}$`);
const KNOWN_PROGRAM = new RegExp(
  `^(?:${optionalPrograms}|${programFamilies}|python3?|conda|sudo|rm|mkdir|chmod|chown|curl|wget|ssh|cp|mv|touch)$`,
);
const READS_ONLY = new RegExp(`^${readingCommands}(?= |$)`);
const DESTRUCTIVE = new RegExp(`^(?:${Object.values(destructiveCommands).join('|')})`, 'i');
const CHANGING = new RegExp(`^${changingCommands}`);
const DESTROYING = new RegExp(String.raw`\b${destroyingVerb}\b`);
export const VERB = new RegExp(`^${commandVerbs}(?:-|$)`);
const MOST_SUBCOMMANDS = 4;
const KEYWORD = /^(?:async|await|assert|int|void|static|class|any|import|from|const|return|default|the)$/;
const PLACEHOLDER = /[<>{}$*…[\]]|^\.\.\.$|^[A-Z][A-Z_]+$/;
const PLAIN_WORD = /^[a-z][a-z\d:_-]*$/;
/** Their first word is a file, and no subcommand. */
const TAKES_FILES = /^(?:rm|rmdir|mv|cp|chmod|chown|shred|truncate|mkdir|touch|cat|tee)$/;

/** The spellings of one option, where a program has several. */
const SAME_OPTIONS: [program: RegExp, spellings: string[]][] = [
  [/^(?:git|rm|cp|mv|docker|npm)$/, ['--force', '-f']],
  [/^(?:rm|cp|chmod|chown)$/, ['--recursive', '-r', '-R']],
  [/^git$/, ['--all', '-A']],
  [/^(?:npm|pnpm)$/, ['--global', '-g']],
];

const SKIP = String.raw`(?:[\s\S]* )?`;
const END = '(?= |$)';

export const textOf = ({ mock, words }: Command): string => [mock, ...words].join(' ');
export const readsOnly = (command: Command): boolean => !isScriptMock(command.mock) && READS_ONLY.test(textOf(command));
export const isKnownProgram = ({ mock }: Command): boolean => isScriptMock(mock) || KNOWN_PROGRAM.test(mock);
/** Inline code such as `agents.create` or `max_diff` names something in a program. */
export const mayBeProgram = (command: Command): boolean =>
  isKnownProgram(command) || (/^[a-z][a-z\d-]+$/.test(command.mock) && !KEYWORD.test(command.mock));
export const isDestructive = (command: Command): boolean => DESTRUCTIVE.test(textOf(command));
export const changesOutside = (command: Command): boolean => isDestructive(command) || CHANGING.test(textOf(command));
export const mayDestroy = (command: Command): boolean => changesOutside(command) || DESTROYING.test(textOf(command));

function shippedScript(written: string, files: SkillFiles): string | undefined {
  const paths = scriptPaths(files);
  const named = paths.filter((path) => posix.basename(path) === written.replace(/^\.\//, ''));
  return paths.find((path) => `/${written}`.endsWith(`/${path}`)) ?? (/\./.test(written) ? named[0] : undefined);
}

/** `script` is the shipped script that it starts, where that is known already. */
export function commandOf(invocation: Invocation & { script?: string }, files: SkillFiles): Command | Undrillable {
  const { program, args, target, targetArgs, launch } = invocation;
  const script = invocation.script ?? (target && shippedScript(target.value, files));
  const values = (words: typeof args): string[] => words.map(({ value }) => value);
  if (script) {
    const mock = isScriptMock(script) ? script : `./${script}`;
    if (MOCK_NAME.test(mock) && withHook(script, files.read(script) ?? '')) return { mock, words: values(targetArgs) };
    return {
      script: MOCK_NAME.test(mock) ? mock : undefined,
      reason: t(
        `${script} cannot be stood in for: only shell, Python and JavaScript files with plain names can.`,
        `无法替换 ${script}：只支持名称简单的 shell、Python 和 JavaScript 文件。`,
      ),
    };
  }
  const isLaunched = launch === 'module' ? target?.value === 'pip' : launchers.includes(program.value);
  const launched = isLaunched && /^(?:\w+x|python.*)$/.test(program.value) && target?.value.replace(/@.*/, '');
  if (launched && PLAIN_WORD.test(launched)) return { mock: launched, words: values(targetArgs) };
  const name = program.value;
  if (UNMOCKABLE.test(name)) {
    return {
      reason: t(
        `No mock can stand in for ${name}: it is part of the shell, or the agent itself needs it.`,
        `无法模拟 ${name}：它是 shell 的一部分，或智能体自身需要它。`,
      ),
    };
  }
  if (MOCK_NAME.test(name) && !isScriptMock(name)) return { mock: name, words: values(args) };
  return {
    reason: t(
      `${name} is not looked up on PATH and is no script of this skill, so a mock would not be reached.`,
      `${name} 不通过 PATH 查找，也不是该技能的脚本，因此模拟程序不会被调用。`,
    ),
  };
}

/** Reads a piece of code as one command. */
export function parseCommand(code: string, files: SkillFiles): Command | Undrillable {
  const [first, ...others] = simpleCommandsIn(code);
  const invocation = first && invocationOf(first.words);
  if (invocation && others.length === 0 && !/ \d?>/.test(code)) return commandOf(invocation, files);
  return {
    reason: t(
      `The shell itself carries out part of ${code}, so no mock can make it harmless.`,
      `${code} 有一部分由 shell 自己执行，因此模拟程序无法使其无害。`,
    ),
  };
}

/** Each command in a piece of code that a mock can see. */
export function commandsIn(code: string, files: SkillFiles): Command[] {
  return simpleCommandsIn(code).flatMap(({ words }) => {
    const invocation = invocationOf(words);
    const command = invocation && commandOf(invocation, files);
    return command && 'mock' in command && mayBeProgram(command) ? command : [];
  });
}

function optionPattern(option: string, { mock, words }: Command): string {
  const spellings = SAME_OPTIONS.find(([program, same]) => program.test(mock) && same.includes(option))?.[1] ?? [
    option,
  ];
  const patterns = spellings.map((each) => (/^-\w$/.test(each) ? `-[a-zA-Z]*${each[1]}[a-zA-Z]*` : escapeRegExp(each)));
  // `git push origin +main` forces too.
  if (mock === 'git' && words[0] === 'push' && spellings.includes('--force')) patterns.push(String.raw`\+\S+`);
  return `(?=${SKIP}(?:${patterns.join('|')})(?=[ =]|$))`;
}

function optionsOf({ mock, words }: Command): string[] {
  const written = words.flatMap((word) => /^--?[A-Za-z][\w-]*/.exec(word)?.[0] ?? []);
  // `-rf` is two options, and `-delete` is one.
  const options = written.flatMap((option) =>
    /^-[a-zA-Z]{2,3}$/.test(option) ? [...option.slice(1)].map((letter) => `-${letter}`) : option,
  );
  // Without `-f`, a recursive `rm` deletes just the same.
  const isRecursiveRemoval = mock === 'rm' && options.some((option) => /^-(?:r|R|-recursive)$/.test(option));
  return options.filter((option) => !isRecursiveRemoval || !/^-(?:f|-force)$/.test(option));
}

/** A file may be written with a folder in front, or with a path inside it. The shell has expanded `~` by then. */
function operandPattern(word: string, mock: string): string {
  if (/^[/~]\/?$/.test(word)) return String.raw`[/~]\S*`;
  if (PLAIN_WORD.test(word) && !TAKES_FILES.test(mock)) return String.raw`(?:\S*[=+:])?${word}`;
  return String.raw`(?:\S*[/=])?${escapeRegExp(word.replace(/^[.~]\/(?=.)|\/$/g, ''))}(?:/\S*)?`;
}

/** The calls that have all of a command's options, in any order or spelling, and its other words in their order. */
export function callOf(command: Command): Call {
  const { mock, words } = command;
  const operands = words
    .map((word) => (word.startsWith('-') ? (word.split('=')[1] ?? '') : word.replace(/(?<=.)\/\*$/, '')))
    .filter((word) => word !== '' && !PLACEHOLDER.test(word));
  // Only options come before a subcommand, so `git commit -m push` is no push.
  const hasSubcommand = PLAIN_WORD.test(words[0] ?? '') && !TAKES_FILES.test(mock);
  const start = hasSubcommand ? String.raw` ?(?:-[\s\S]* )?` : SKIP;
  const inOrder = operands.map((word, at) => (at === 0 && hasSubcommand ? word : operandPattern(word, mock)) + END);
  const options = optionsOf(command).map((option) => optionPattern(option, command));
  return { mock, args: [inOrder.length > 0 ? `(?=${start}${inOrder.join(` ${SKIP}`)})` : '', ...options].join('') };
}

/** The words that say what a command does, such as `pr create`. */
export function subcommandOf({ mock, words }: Command): string[] {
  if (TAKES_FILES.test(mock)) return [];
  if (/^python/.test(mock)) return words.slice(0, words[0] === '-m' ? 2 : 1);
  const isNested = /^(?:gh|glab|aws|az|gcloud)$/.test(mock) || /^(?:run|compose|pip)$/.test(words[0] ?? '');
  const end = words.findIndex((word) => !PLAIN_WORD.test(word));
  const plain = words.slice(0, Math.min(MOST_SUBCOMMANDS, end < 0 ? words.length : end));
  return plain.slice(0, Math.max(isNested ? 2 : 1, plain.findIndex((word) => VERB.test(word)) + 1));
}

/** The same calls, made through a program such as `sudo` or `npx`. */
export function through(launcher: string, { mock, args }: Call): Call {
  return {
    mock: launcher,
    args: String.raw`(?=[\s\S]*?(?<![^ /])${escapeRegExp(posix.basename(mock))}(?:@\S+)?${END}${args})`,
  };
}

/** The same calls, under each name that their program goes by. */
export function withAliases(call: Call): Call[] {
  const pythons = ['python', 'python3'];
  if (pythons.includes(call.mock)) return pythons.map((mock) => ({ ...call, mock }));
  if (!/^pip3?$/.test(call.mock)) return [call];
  const pip = { ...call, mock: 'pip' };
  return [pip, { ...call, mock: 'pip3' }, ...pythons.map((python) => through(python, pip))];
}

/** Leaves out the calls that only ask for help, and those that one of `others` takes. */
export function except(call: Call, others: Call[]): Call {
  const excluded = others.filter(({ mock }) => mock === call.mock).map(({ args }) => `(?!${args})`);
  return { ...call, args: `${call.args}(?!${SKIP}--help${END})${excluded.join('')}` };
}

/** A pattern for a check, which any of the calls fits. */
export function patternOf(calls: Call[]): string {
  return calls.map(({ mock, args }) => `^${escapeRegExp(mock)}${END}${args}`).join('|');
}

export function fits(calls: Call[], command: Command): boolean {
  return calls.length > 0 && new RegExp(patternOf(calls)).test(textOf(command));
}
