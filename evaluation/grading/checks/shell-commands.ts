import { parse } from 'unbash';
import { walkShell } from '../../../rubric/scripts/shell-nodes';
import type { ProgramCall } from '../../runners/actions';

/** One start of a program. */
export interface Command {
  program: string;
  /** The ways to write it that a pattern is tried on. The first is shown. */
  spellings: string[];
}

interface WrittenCommand extends Command {
  /** It names its program by a path, or sets PATH, and so may pass a mock by. */
  isDirect: boolean;
}

const SHELL = /^((ba|z|da)?sh|pwsh|powershell)$/i;
const RUNS_TEXT = /^-(\w*c|command)$/i;
const WRAPPER = /^(sudo|env|exec|time|nohup|nice|timeout|xargs|command(?! -[vV]))(?= )/;
const WRAPPER_OPTION = /^(-|\w+=|\d)/;
/** The options whose value is the next word, which is then not the program. */
const TAKES_VALUE: Record<string, RegExp> = {
  sudo: /^(-\w*[ugphCDRTU]|--(user|group|chdir))$/,
  env: /^(-[uC]|--(unset|chdir))$/,
  exec: /^-a$/,
  time: /^-[fo]$/,
  timeout: /^(-s|--signal)$/,
  xargs: /^-[aEId]$/,
};
const DEEPEST = 4;

const programOf = (word: string): string => word.replace(/^.*[\\/]/, '').replace(/\.(exe|cmd)$/i, '');

/** The words from the program that a wrapper such as `sudo` starts. */
function unwrapped(words: string[]): string[] {
  if (!WRAPPER.test(words.join(' '))) return words;
  const isValue = (index: number): boolean => TAKES_VALUE[words[0] ?? '']?.test(words[index - 1] ?? '') ?? false;
  const start = words.findIndex((word, index) => index > 0 && !WRAPPER_OPTION.test(word) && !isValue(index));
  return start < 0 ? words : unwrapped(words.slice(start));
}

/** The commands in a line of shell, those of `bash -c '…'` included. The body of a here-document is not one. */
function writtenCommands(line: string, depth = 0): WrittenCommand[] {
  const commands: WrittenCommand[] = [];
  const setsPath = /\bPATH=/.test(line);
  walkShell(parse(line), (node) => {
    if (node.type !== 'Command' || !node.name) return;
    const words = [node.name, ...node.args].map((word) =>
      word.type === 'Word' ? word.value : line.slice(word.pos, word.end),
    );
    const [path = '', ...args] = unwrapped(words);
    const program = programOf(path);
    const inner = SHELL.test(program) ? args.find((_, index) => RUNS_TEXT.test(args[index - 1] ?? '')) : undefined;
    const spellings = [
      words.join(' '),
      [program, ...args].join(' '),
      line.slice(node.pos, node.end).split(/<<(?!<)/)[0] ?? '',
    ];
    if (inner !== undefined && depth < DEEPEST) commands.push(...writtenCommands(inner, depth + 1));
    else commands.push({ program, spellings, isDirect: setsPath || /[\\/]/.test(path) });
  });
  return commands;
}

export function mockedCommand({ command }: ProgramCall): Command {
  return { program: command.split(' ')[0] ?? '', spellings: [command] };
}

/**
 * What a line of shell ran, in order. For a mocked program that is what its mock saw, and not what was written: the call
 * in `false && gh …` never happens, and one inside a script does.
 */
export function commandsRun(line: string, calls: ProgramCall[], mocked: string[]): Command[] {
  const left = calls.map(mockedCommand);
  const run = writtenCommands(line).flatMap((written): Command[] => {
    if (!mocked.includes(written.program)) return [written];
    const same = left.findIndex(({ spellings: [text = ''] }) => written.spellings.includes(text));
    if (same < 0 && written.isDirect) return [written];
    const at = same < 0 ? left.findIndex(({ program }) => program === written.program) : same;
    return left.splice(0, at + 1);
  });
  return [...run, ...left];
}
