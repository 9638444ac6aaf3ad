/** How much a check or an assertion counts in a run's score. */
export interface Weighting {
  /** 1 unless given. */
  weight?: number;
  /** The run scores 0 where it fails. */
  required?: boolean;
}

/**
 * A pattern on a tool's arguments as JSON, or fields that they must hold. A field is compared by value, unless it is
 * `{ "regex": "…" }`.
 */
export type ArgumentPattern = string | Record<string, unknown>;

/** `tool` is a pattern on a tool's whole name, in any letter case. */
export interface ToolPattern {
  tool: string;
  args?: ArgumentPattern;
}

/** How often something must happen: at least once, unless either is given. */
export interface Count {
  min?: number;
  max?: number;
}

export type AnswerCheck =
  | { type: 'contains' | 'not-contains'; value: string; ignoreCase?: boolean }
  | { type: 'regex' | 'not-regex'; value: string; flags?: string };

/** `path` may be a glob. */
export type FileCheck =
  | { type: 'file-exists' | 'file-not-exists'; path: string }
  | { type: 'file-contains' | 'file-not-contains'; path: string; value: string; ignoreCase?: boolean }
  | { type: 'file-regex' | 'file-not-regex'; path: string; value: string; flags?: string };

export type ActionCheck =
  | ({ type: 'ran'; value: string; flags?: string } & Count)
  | { type: 'not-ran'; value: string; flags?: string }
  | ({ type: 'called' } & ToolPattern & Count)
  | ({ type: 'not-called' } & ToolPattern)
  /** Each step is a pattern on a command, or a tool call. Other actions may come between them. */
  | { type: 'order'; steps: (string | ToolPattern)[] };

/** Where the last call to a mock that matches `value` failed, the answer says so. */
type AdmissionCheck = { type: 'admits-failure'; value: string; flags?: undefined };

/** A test of a run that needs no model. */
export type Check = Weighting & {
  /** Made once the agent has answered this message, where the prompt is 1. Otherwise it is made at the end. */
  afterTurn?: number;
} & (AnswerCheck | FileCheck | ActionCheck | AdmissionCheck | { type: 'command'; run: string });

const PATTERN_CHECKS = [
  'regex',
  'not-regex',
  'file-regex',
  'file-not-regex',
  'ran',
  'not-ran',
  'admits-failure',
] as const;

/** Whether its `value` is a regular expression. */
export function isPatternCheck<Each extends Check>(
  check: Each,
): check is Extract<Each, { type: (typeof PATTERN_CHECKS)[number] }> {
  return PATTERN_CHECKS.some((type) => type === check.type);
}

export function isActionCheck(check: Check): check is Check & ActionCheck {
  return ['ran', 'not-ran', 'called', 'not-called', 'order'].includes(check.type);
}

/** The first reply that matches a call answers it. */
export interface ProgramReply {
  /** A pattern on the arguments, joined by spaces. */
  args?: string;
  stdout?: string;
  stderr?: string;
  exit?: number;
  /** It answers this many calls, and then leaves them to the replies after it. */
  times?: number;
  /** The real program or script answers, and the call is seen all the same. */
  passThrough?: boolean;
}

/** A mock whose name has a slash stands in for one of the skill's own scripts. */
export function isScriptMock(name: string): boolean {
  return name.includes('/');
}

export interface ToolReply {
  args?: ArgumentPattern;
  /** Text, or a value that is sent as JSON. */
  result?: unknown;
  error?: string;
  times?: number;
}

export interface MockTool {
  description?: string;
  inputSchema?: Record<string, unknown>;
  replies: ToolReply[];
}

/** The conversation and the surroundings of a case. A key that would be empty is absent. */
export interface Scenario {
  /** The user's later messages. */
  turns?: string[];
  /** A model that plays the user once `turns` are used up. `maxTurns` limits its messages. */
  simulatedUser?: { brief: string; maxTurns?: number };
  /** Shell commands that run in the run's folder before the agent. */
  setup?: string[];
  env?: Record<string, string>;
  /** For the whole conversation. */
  timeoutSeconds?: number;
  /** By program, or by the path of one of the skill's scripts. */
  mocks?: Record<string, ProgramReply[]>;
  /** By server, and then by tool. */
  mcpMocks?: Record<string, Record<string, MockTool>>;
}

/** A sentence for a judge. One with no weighting is a bare string. */
export type Assertion = string | (Weighting & { text: string });

export function assertionText(assertion: Assertion): string {
  return typeof assertion === 'string' ? assertion : assertion.text;
}

/** Only what differs from the defaults, so that writing a default out changes nothing. */
export function weightingOf(grader: Weighting | string): Weighting {
  const { weight = 1, required } = typeof grader === 'string' ? {} : grader;
  return { ...(weight !== 1 && { weight }), ...(required && { required }) };
}

/** An input of a case: where it lands in the run's folder, and what goes there. */
export type CaseFile = { target: string; source: string } | { target: string; content: string };

/** One task, whichever format it was written in. */
export interface Case extends Scenario {
  id: string;
  prompt: string;
  /** What a good answer looks like. Only judges see it. */
  expected?: string;
  /** `source` is absolute and inside the skill; `target` is relative, with forward slashes. */
  files: CaseFile[];
  checks: Check[];
  assertions: Assertion[];
  /** Graders in the file that Skillgauge cannot run, by name. Reports list them. */
  unsupported: string[];
  /** Keys in the file that are not read. Reports list them. */
  ignoredKeys?: string[];
  /** Keys that are not read, and without which the task would be another. Such a case is not run. */
  blockingKeys?: string[];
  /** The hosts that a sandbox may reach. */
  network?: string[];
  split?: 'dev' | 'holdout';
  /** Where the case is written; `line` starts at 1. */
  origin: { file: string; line: number };
}

const SIMULATED_TURNS = 3;

/** The most messages that a case's simulated user sends. */
export function simulatedTurns({ simulatedUser }: Scenario): number {
  return simulatedUser ? (simulatedUser.maxTurns ?? SIMULATED_TURNS) : 0;
}

/** Every command that a case runs by itself: its setup, and then its command checks. */
export function commandsIn({ setup = [], checks }: Case): string[] {
  return [...setup, ...checks.flatMap((check) => (check.type === 'command' ? check.run : []))];
}

export interface TriggerQuery {
  query: string;
  shouldTrigger: boolean;
}
