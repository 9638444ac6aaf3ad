import { posix } from 'node:path';
import { parse, type SyntaxNode, type Word } from 'unbash';
import { type Invocation, invocationOf } from '../../rubric/model/invocation';
import { walkShell, wordsOf } from '../../rubric/scripts/shell-nodes';

/** One program that an agent's command line starts. */
export interface ShellCall {
  invocation: Invocation;
  /** As the agent wrote it. */
  text: string;
  /** Where it runs, as far as the `cd` commands before it tell. */
  folder: string;
  /** The calls that must have worked for it to start, since `&&` joins them. */
  needs: ShellCall[];
}

const MAX_LINE = 200_000;
const MAX_CALLS = 200;
const MAX_FOLDER = 1000;
const SHELL = /(?:^|[\\/])(?:(?:ba|z|da)?sh|pwsh|powershell)(?:\.exe)?$/i;
const SCRIPT_FLAG = /^-(?:[a-z]*c|Command)$/;
const WINDOWS_PATH = /^["']?[\w.:~$%-]+\\+[\w.]/;

/** Bash would take the backslashes of a Windows path for escapes. */
function valueOfWord({ text, value }: Word): string {
  return WINDOWS_PATH.test(text) ? text.replace(/["']/g, '').replace(/\\+/g, '/') : value;
}

/** A path as seen from a folder. One that starts with a variable stands alone, like an absolute one. */
export function pathFrom(folder: string, written: string): string {
  const path = written.replace(/\\+/g, '/');
  return /^(?:[/~$%]|[A-Za-z]:)/.test(path) ? posix.normalize(path) : posix.join(folder, path);
}

function readCalls(line: string, start: string): { calls: ShellCall[]; folder: string } {
  const calls: ShellCall[] = [];
  const chains = new Map<SyntaxNode, ShellCall[]>();
  const folders = new Map<SyntaxNode | undefined, string>([[undefined, start]]);
  walkShell(parse(line), (node, around) => {
    if (node.type !== 'Command' || !node.name || calls.length >= MAX_CALLS) return;
    const words = [node.name, ...wordsOf(node)];
    const invocation = invocationOf(
      words.map((word) => ({ start: word.pos, end: word.end, value: valueOfWord(word) })),
    );
    if (!invocation) return;
    const { program, args } = invocation;
    const subshell = around.findLast(({ type }) => type === 'Subshell' || type === 'CommandExpansion');
    const folder = folders.get(subshell) ?? folders.get(undefined) ?? start;
    const flag = SHELL.test(program.value) ? args.find(({ value }) => SCRIPT_FLAG.test(value)) : undefined;
    const inner = flag && words.find(({ pos }) => pos > flag.start);
    if (inner) return void calls.push(...readCalls(inner.value, folder).calls);
    if (/^(?:cd|pushd)$/.test(program.value))
      folders.set(subshell, pathFrom(folder, args[0]?.value ?? '~').slice(-MAX_FOLDER));
    const chain = around.findLast((each) => each.type === 'AndOr' && !each.operators.includes('||'));
    const earlier = (chain && chains.get(chain)) ?? [];
    const call = { invocation, text: line.slice(node.pos, node.end).replace(/ 2>&1$/, ''), folder, needs: earlier };
    if (chain && !around.some(({ type }) => type === 'Pipeline')) chains.set(chain, [...earlier, call]);
    calls.push(call);
  });
  return { calls, folder: folders.get(undefined) ?? start };
}

/** The calls in a command line, those inside `bash -c` included, and the folder that it ends in. */
export function shellCallsIn(line: string, folder: string): { calls: ShellCall[]; folder: string } {
  try {
    return readCalls(line.slice(0, MAX_LINE), folder);
  } catch {
    // It is nested too deeply to be read.
    return { calls: [], folder };
  }
}
