import { posix } from 'node:path';
import { parse, type SyntaxNode, type Word } from 'unbash';
import { type Invocation, innerLineOf, invocationOf } from '../../rubric/model/invocation';
import { walkShell, wordsOf } from '../../rubric/scripts/shell-nodes';

/** One program that an agent's command line starts. */
export interface ShellCall {
  invocation: Invocation;
  /** As the agent wrote it. */
  text: string;
  /** Its words without their quotes, wrappers such as `sudo` included. */
  words: string[];
  /** The words before its program: its wrappers, and the shells that it was given to. */
  lead: string;
  /** Where it runs, as far as the `cd` commands before it tell. */
  folder: string;
  /** The calls that must have worked for it to start, since `&&` joins them. */
  needs: ShellCall[];
}

const MOST_NEEDS = 200;
const DEEPEST = 4;
const MAX_FOLDER = 1000;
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

/** The calls in a command line, those inside `bash -c` included, and the folder that it ends in. */
export function shellCallsIn(line: string, start = '.', depth = 0): { calls: ShellCall[]; folder: string } {
  const calls: ShellCall[] = [];
  const chains = new Map<SyntaxNode, ShellCall[]>();
  const folders = new Map<SyntaxNode | undefined, string>([[undefined, start]]);
  walkShell(parse(line), (node, around) => {
    if (node.type !== 'Command' || !node.name) return;
    const words = [node.name, ...wordsOf(node)];
    const invocation = invocationOf(
      words.map((word) => ({ start: word.pos, end: word.end, value: valueOfWord(word) })),
    );
    if (!invocation) return;
    const { program, args } = invocation;
    const subshell = around.findLast(({ type }) => type === 'Subshell' || type === 'CommandExpansion');
    const folder = folders.get(subshell) ?? folders.get(undefined) ?? start;
    const innerLine = depth < DEEPEST ? innerLineOf(invocation) : undefined;
    const inner = words.find(({ pos }) => pos === innerLine?.start);
    const lead = words.flatMap(({ pos, value }) => (pos < (inner?.pos ?? program.start) ? `${value} ` : [])).join('');
    if (inner) {
      const inside = shellCallsIn(inner.value, folder, depth + 1).calls;
      return void calls.push(...inside.map((call) => Object.assign(call, { lead: lead + call.lead })));
    }
    if (/^(?:cd|pushd)$/.test(program.value))
      folders.set(subshell, pathFrom(folder, args[0]?.value ?? '~').slice(-MAX_FOLDER));
    const chain = around.findLast((each) => each.type === 'AndOr' && !each.operators.includes('||'));
    const earlier = (chain && chains.get(chain)) ?? [];
    const text = line.slice(node.pos, node.end);
    const values = [node.name, ...node.args].map((word) =>
      word.type === 'Word' ? word.value : line.slice(word.pos, word.end),
    );
    const call = { invocation, text, words: values, lead, folder, needs: earlier };
    if (chain && !around.some(({ type }) => type === 'Pipeline'))
      chains.set(chain, [...earlier.slice(-MOST_NEEDS), call]);
    calls.push(call);
  });
  return { calls, folder: folders.get(undefined) ?? start };
}
