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

const WRAPPER = /^(?:sudo|env|time|nohup|exec|timeout|xvfb-run|caffeinate)$/;
const INTERPRETER =
  /^(?:python[\d.]*|py|node|(?:ba|z)?sh|ruby|perl|php|pwsh|Rscript|torchrun|tsx|ts-node|bun|deno|\$\{?(?:PY|BUN|NODE)\w*\}?)(?:\.exe)?$/;
const RUNNER = /^(?:uv|poetry|pipenv|pdm|conda|npx|bunx|pnpm)$/;
const TAKES_VALUE =
  /^(?:--(?:with|with-requirements|python|project|directory|extra|group|env-file|import|require|loader|name)|-[pWXr])$/;
/** With these, the interpreter runs the next word as code, or only checks the file. */
const RUNS_NO_FILE = /^(?:-[ce]|-l?c|-n|--check|--eval|--test)$/;

function withoutWrappers(words: Word[]): Word[] {
  if (!WRAPPER.test(words[0]?.value ?? '')) return words;
  const isOwn = ({ value }: Word, at: number): boolean =>
    WRAPPER.test(value) || /^-|^\d|^\w+=/.test(value) || words[at - 1]?.value === '-u';
  const at = words.findIndex((word, index) => !isOwn(word, index));
  return at < 0 ? words : words.slice(at);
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
