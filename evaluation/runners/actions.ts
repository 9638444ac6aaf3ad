import { isObject } from '../../workspace/cases/written';
import { parseArguments } from './pattern';
import type { ToolCall } from './runner';

/** A call that reached a mocked program. `command` is its name and arguments, joined by spaces. */
export interface ProgramCall {
  command: string;
  exit: number;
  /** False where no reply of the case fitted it. */
  matched: boolean;
  /** What a reply that failed it said. */
  error?: string;
  /** The real program answered, so `exit` tells nothing. */
  passedOn?: boolean;
}

/** Something that an agent did. `turn` is the user's message that it was answering, from 1. */
export type Action = { turn: number } & (
  | { type: 'tool'; name: string; input: string; failed: boolean; command?: string; mockCalls?: ProgramCall[] }
  /** Made outside any tool call that the runner showed. */
  | ({ type: 'mock' } & ProgramCall)
  | { type: 'mcp'; server: string; name: string; input: string; failed: boolean; matched: boolean }
);

const SHELL_TOOL = /^(bash|powershell|shell|run_shell_command|command_execution)$/i;

/** Codex gives the bare command line, and the others an object. */
function commandOf({ name, input }: ToolCall): string | undefined {
  if (!SHELL_TOOL.test(name)) return undefined;
  const parsed = parseArguments(input);
  if (!isObject(parsed)) return input;
  return typeof parsed.command === 'string' ? parsed.command : undefined;
}

const lettersOf = (name: string): string => name.replace(/[^a-z0-9]/gi, '').toLowerCase();

/** Puts what the runner sees and what the mocks see into one sequence. */
export class ActionLog {
  private readonly actions: Action[] = [];
  private pending: ProgramCall[] = [];
  private turn = 1;
  private readonly mockedTools: Set<string>;

  constructor(mockedTools: { server: string; name: string }[] = []) {
    // Each agent joins the server's name and the tool's in its own way, and Codex names neither.
    const names = mockedTools.flatMap(({ server, name }) => [server + name, `mcp${server}${name}`, 'mcp_tool_call']);
    this.mockedTools = new Set(names.map(lettersOf));
  }

  programCalled(call: ProgramCall): void {
    this.pending.push(call);
  }

  mcpCalled(call: Omit<Extract<Action, { type: 'mcp' }>, 'type' | 'turn'>): void {
    this.actions.push({ type: 'mcp', turn: this.turn, ...call });
  }

  /** The calls to mocked programs since the last command ended are this command's. */
  toolReturned(call: ToolCall): void {
    const { name, input, failed } = call;
    if (this.mockedTools.has(lettersOf(name))) return;
    const command = commandOf(call);
    const ran = command === undefined ? {} : { command, mockCalls: this.pending.splice(0) };
    this.actions.push({ type: 'tool', turn: this.turn, name, input, failed, ...ran });
  }

  nextTurn(): void {
    this.all();
    this.turn += 1;
  }

  all(): Action[] {
    for (const call of this.pending.splice(0)) this.actions.push({ type: 'mock', turn: this.turn, ...call });
    return this.actions;
  }
}

/** Each call to a mock among some actions, as text. */
export function mockCallsIn(
  actions: Action[] = [],
): { turn: number; text: string; failed: boolean; matched: boolean }[] {
  return actions.flatMap((action) => {
    const { turn } = action;
    if (action.type === 'mcp') {
      const { server, name, input, failed, matched } = action;
      return { turn, text: `${server}/${name} ${input}`, failed, matched };
    }
    const calls = action.type === 'mock' ? [action] : (action.mockCalls ?? []);
    return calls.map(({ command, exit, matched }) => ({ turn, text: command, failed: exit !== 0, matched }));
  });
}

/** The calls that no reply of a mock fitted. */
export function unmatchedCalls(actions?: Action[]): string[] {
  return mockCallsIn(actions).flatMap(({ text, matched }) => (matched ? [] : text));
}

/** The action with each of its texts put through a function. */
export function mapTexts(action: Action, change: (text: string) => string): Action {
  const changed = <Call extends ProgramCall>(call: Call): Call => ({
    ...call,
    command: change(call.command),
    ...(call.error && { error: change(call.error) }),
  });
  if (action.type === 'mock') return changed(action);
  const input = change(action.input);
  if (action.type === 'mcp' || action.command === undefined) return { ...action, input };
  return { ...action, input, command: change(action.command), mockCalls: action.mockCalls?.map(changed) };
}
