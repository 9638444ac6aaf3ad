import { programName } from '../../../rubric/model/invocation';
import { isScriptMock } from '../../../workspace/cases/case';
import type { ProgramCall } from '../../runners/actions';
import { shellCallsIn } from '../../runners/shell-calls';

/** One start of a program. */
export interface Command {
  program: string;
  /** The ways to write it that a pattern is tried on. The first is shown. */
  spellings: string[];
}

interface WrittenCommand extends Command {
  /** It names its program by a path, gets another PATH or is built in, and so may pass a mock by. */
  isDirect: boolean;
  /** The file that it starts, which may be a mocked script. */
  target: string;
  /** Its program and arguments, up to what the shell first expands. Absent where it expands nothing. */
  start?: string;
}

/** `sudo`, an emptied environment, `command -p`, and a login shell that reads no start-up file of ours. */
const RESETS_PATH = /(?:^|[ /])(?:sudo|doas|env (?:-i?|--ignore-environment|-u PATH)|command -p|(?:da)?sh -\w*l\w*) /;
/** A shell runs these itself, and looks for no program. */
const BUILT_IN = /^(?:kill|echo|printf|test|pwd|cd|true|false)$/;
const EXPANSION = /[$`*?].*/s;

/** The commands in a line of shell. The body of a here-document is not one. */
function writtenCommands(line: string): WrittenCommand[] {
  const setsPath = /\bPATH=/.test(line);
  return shellCallsIn(line).calls.map(({ invocation, words, text, lead }) => {
    const path = invocation.program.value;
    const program = programName(path);
    const plain = [program, ...words.slice(words.length - invocation.args.length)].join(' ');
    return {
      program,
      spellings: [words.join(' '), plain, text.split(/<<(?!<)/)[0] ?? ''],
      isDirect: setsPath || /[\\/]/.test(path) || RESETS_PATH.test(lead) || BUILT_IN.test(path),
      target: programName(invocation.target?.value ?? ''),
      start: EXPANSION.test(plain) ? plain.replace(EXPANSION, '') : undefined,
    };
  });
}

export function mockedCommand({ command }: ProgramCall): Command {
  return { program: command.split(' ')[0] ?? '', spellings: [command] };
}

/**
 * What a line of shell ran, in order. For a mocked program that is what its mock saw, and not what was written: the call
 * in `false && gh …` never happens, and one inside a script does. A call that was both written and seen counts once.
 */
export function commandsRun(line: string, calls: ProgramCall[], mocked: string[]): Command[] {
  const left = calls.map(mockedCommand);
  const run = writtenCommands(line).flatMap((written): Command[] => {
    const { spellings, start, target } = written;
    if (!mocked.includes(written.program)) {
      const seen = left.find(({ program }) => isScriptMock(program) && programName(program) === target);
      seen?.spellings.push(...spellings);
      return seen ? left.splice(0, left.indexOf(seen) + 1) : [written];
    }
    const same = left.findIndex(
      ({ spellings: [text = ''] }) => spellings.includes(text) || (start && text.startsWith(start)),
    );
    if (same < 0 && written.isDirect) return [written];
    const at = same < 0 ? left.findIndex(({ program }) => program === written.program) : same;
    return left.splice(0, at + 1);
  });
  return [...run, ...left];
}
