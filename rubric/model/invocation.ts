import { posix } from 'node:path';
import type { Word } from './command-line';

/** What a command starts, once `sudo`, `env` and the like are set aside. */
export interface Invocation {
  program: Word;
  args: Word[];
  /** The word that may name a script: the interpreter's file or module, or else the program itself. */
  target?: Word;
  /** How the target is started. */
  launch: 'direct' | 'interpreter' | 'module' | 'sourced';
  /** The arguments after the target. */
  targetArgs: Word[];
}

/** The programs that start another, each with its options whose value is the next word. */
const WRAPPERS = new Map<string, RegExp | undefined>(
  Object.entries({
    sudo: /^(?:-\w*[ugphCDRTU]|--(?:user|group|chdir))$/,
    doas: /^-[uC]$/,
    env: /^(?:-[uC]|--(?:unset|chdir))$/,
    exec: /^-a$/,
    time: /^-[fo]$/,
    timeout: /^(?:-s|--signal)$/,
    xargs: /^-[aEId]$/,
    'xvfb-run': /^-[sfe]$/,
    command: undefined,
    nice: undefined,
    nohup: undefined,
    caffeinate: undefined,
  }),
);
const WRAPPER_OPTION = /^(?:-|\d|\w+=)/;
/** These only look a program up, or are a shell's error. */
const STARTS_NOTHING = /^command (?:-[vV]|not)$/;
const SHELL = /^(?:(?:ba|z|da)?sh|pwsh|powershell)$/i;
const RUNS_LINE = /^-(?:[a-z]*c|command)$/i;
const INTERPRETER =
  /^(?:python[\d.]*|py|node|(?:ba|z)?sh|ruby|perl|php|pwsh|Rscript|torchrun|tsx|ts-node|bun|deno|\$\{?(?:\w+_)?(?:PY|BUN|NODE)\w*\}?|[{<]python[\w-]*[}>])(?:\.exe)?$/;
const RUNNER = /^(?:uv|poetry|pipenv|pdm|conda|npx|bunx|pnpm)$/;
const TAKES_VALUE =
  /^(?:--(?:with|with-requirements|python|project|directory|extra|group|env-file|import|require|loader|name)|-[pWXr])$/;
/** With these, the interpreter runs the next word as code, or only checks the file. */
const RUNS_NO_FILE = /^(?:-[ce]|-l?c|-n|--check|--eval|--test)$/;

/** A program's name, without its folder or Windows' extension. */
export const programName = (word: string): string => word.replace(/^.*[\\/]|\.(?:exe|cmd)$/gi, '');

function withoutWrappers(words: Word[]): Word[] {
  const name = words[0]?.value.replace(/^(?:\/usr)?\/bin\//, '') ?? '';
  if (!WRAPPERS.has(name) || STARTS_NOTHING.test(`${name} ${words[1]?.value}`)) return words;
  const isValue = (at: number): boolean => WRAPPERS.get(name)?.test(words[at - 1]?.value ?? '') ?? false;
  const start = words.findIndex(({ value }, at) => at > 0 && !WRAPPER_OPTION.test(value) && !isValue(at));
  return start < 0 ? words : withoutWrappers(words.slice(start));
}

/** The word that a shell is given to run, as in `bash -c '…'`. */
export function innerLineOf({ program, args }: Invocation): Word | undefined {
  if (!SHELL.test(programName(program.value))) return undefined;
  return args.find((_, at) => RUNS_LINE.test(args[at - 1]?.value ?? ''));
}

export function invocationOf(words: Word[]): Invocation | undefined {
  const [program, ...args] = withoutWrappers(words);
  if (!program) return undefined;
  const from = (at: number, launch: Invocation['launch']): Invocation => ({
    program,
    args,
    target: at < 0 ? program : args[at],
    launch,
    targetArgs: args.slice(at + 1),
  });
  const name = posix.basename(program.value);
  if (name === 'source' || name === '.') return from(0, 'sourced');
  if (!INTERPRETER.test(name) && !RUNNER.test(name)) return from(-1, 'direct');
  for (let at = 0; at < args.length; at++) {
    const value = args[at]?.value ?? '';
    if (value === '-m') return from(at + 1, 'module');
    if (name === 'conda' && value === '-n') at++;
    else if (RUNS_NO_FILE.test(value) && !(value === '-e' && name.endsWith('sh'))) break;
    else if (TAKES_VALUE.test(value)) at++;
    else if (!/^-|^(?:run|exec|[\d.]+)$/.test(value) && !INTERPRETER.test(value)) return from(at, 'interpreter');
  }
  return from(args.length, 'interpreter');
}
