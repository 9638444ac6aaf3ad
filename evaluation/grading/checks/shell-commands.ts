import { programName } from '../../../rubric/model/invocation';
import type { ProgramCall } from '../../runners/actions';
import { shellCallsIn } from '../../runners/shell-calls';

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

/** The commands in a line of shell. The body of a here-document is not one. */
function writtenCommands(line: string): WrittenCommand[] {
  const setsPath = /\bPATH=/.test(line);
  return shellCallsIn(line).calls.map(({ invocation, words, text }) => {
    const path = invocation.program.value;
    const program = programName(path);
    const args = words.slice(words.length - invocation.args.length);
    const spellings = [words.join(' '), [program, ...args].join(' '), text.split(/<<(?!<)/)[0] ?? ''];
    return { program, spellings, isDirect: setsPath || /[\\/]/.test(path) };
  });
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
