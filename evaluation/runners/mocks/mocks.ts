import { isScriptMock, type MockTool, type Scenario } from '../../../workspace/cases/case';
import { clip } from '../../../workspace/excerpt';
import { messageOf } from '../../../workspace/user-error';
import { ActionLog } from '../actions';
import { argumentsMatch, matches } from '../pattern';
import { GO_ON, SCRIPT_SHIM } from './script-hooks';

export interface ProgramOutput {
  stdout: string;
  stderr: string;
  exitCode: number;
  /** The real program is to answer. */
  passThrough?: boolean;
}

export interface MockedTool extends MockTool {
  server: string;
  name: string;
  inputSchema: { type: 'object' };
}

/** What the agent is told of a call that no reply fits. It names nothing that would give the mock away. */
const REFUSED = 'this request cannot be handled here.';
const LONGEST_ERROR = 2000;

/** One run's mocks. The replies stay in this process, so the agent can learn one only by making the call. */
export class Mocks {
  /** The names on PATH that need a shim. */
  readonly programs: string[];
  /** Those whose every call is answered here, so that they work where the real program is absent. */
  readonly replaced: string[];
  /** Paths from the skill's folder. */
  readonly scripts: string[];
  readonly tools: MockedTool[];
  readonly log: ActionLog;
  /** A fault of the case, met while answering a call. It leaves the run unmeasured. */
  failure?: string;
  private readonly uses = new Map<object, number>();

  constructor(private readonly scenario: Pick<Scenario, 'mocks' | 'mcpMocks'>) {
    const { mocks = {} } = scenario;
    const programs = Object.keys(mocks).filter((name) => !isScriptMock(name));
    this.scripts = Object.keys(mocks).filter(isScriptMock);
    this.programs = this.scripts.length > 0 ? [...programs, SCRIPT_SHIM] : programs;
    this.replaced = programs.filter((name) => !mocks[name]?.some(({ passThrough }) => passThrough));
    this.tools = Object.entries(scenario.mcpMocks ?? {}).flatMap(([server, tools]) =>
      Object.entries(tools).map(([name, tool]) => ({
        ...tool,
        server,
        name,
        inputSchema: { properties: {}, additionalProperties: true, ...tool.inputSchema, type: 'object' as const },
      })),
    );
    this.log = new ActionLog(this.tools);
  }

  callProgram(program: string, args: string[]): ProgramOutput {
    if (program !== SCRIPT_SHIM) return this.answer(program, args);
    const output = this.answer(args[0] ?? '', args.slice(1));
    return output.passThrough ? { stdout: '', stderr: '', exitCode: GO_ON } : output;
  }

  private answer(program: string, args: string[]): ProgramOutput {
    const { mocks = {} } = this.scenario;
    const replies = Object.hasOwn(mocks, program) ? mocks[program] : undefined;
    const reply = this.take(replies ?? [], (each) => matches(each.args ?? '', args.join(' ')));
    const { stdout = '', stderr = '', exit = 0 } = reply ?? { stderr: `${program}: ${REFUSED}\n`, exit: 1 };
    this.log.programCalled({
      command: [program, ...args].join(' '),
      exit,
      matched: reply !== undefined,
      ...(exit !== 0 && { error: clip(stderr || stdout, LONGEST_ERROR) }),
      ...(reply?.passThrough && { passedOn: true }),
    });
    return { stdout, stderr, exitCode: exit, ...(reply?.passThrough && { passThrough: true }) };
  }

  callTool(server: string, name: string, args: unknown): { text: string; failed: boolean } {
    const input = JSON.stringify(args ?? {});
    const tool = this.tools.find((each) => each.server === server && each.name === name);
    const reply = this.take(tool?.replies ?? [], (each) => argumentsMatch(each.args, input));
    const { result = '', error } = reply ?? { error: `${name}: ${REFUSED}` };
    const failed = error !== undefined;
    this.log.mcpCalled({ server, name, input, failed, matched: reply !== undefined });
    return { text: error ?? (typeof result === 'string' ? result : JSON.stringify(result)), failed };
  }

  private take<Reply extends { times?: number }>(replies: Reply[], fits: (reply: Reply) => boolean): Reply | undefined {
    try {
      const reply = replies.find((each) => (this.uses.get(each) ?? 0) < (each.times ?? Infinity) && fits(each));
      if (reply) this.uses.set(reply, (this.uses.get(reply) ?? 0) + 1);
      return reply;
    } catch (error) {
      this.failure = messageOf(error);
      return undefined;
    }
  }
}
