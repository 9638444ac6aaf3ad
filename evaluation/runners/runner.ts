import { RUNNER_NAMES } from '../../workspace/settings/runner';
import type { Mocks } from './mocks/mocks';

export { RUNNER_NAMES };
export type RunnerName = (typeof RUNNER_NAMES)[number];

/** What evidence is bound to. It never holds a key. */
export interface RunnerIdentity {
  /** `harbor` for trials that ran elsewhere and were merged. */
  name: RunnerName | 'harbor';
  model?: string;
  /** The program's version, the endpoint or the command line: whatever else would change the results. */
  detail?: string;
}

export interface Usage {
  inputTokens?: number;
  outputTokens?: number;
  /** The parts of `inputTokens` that are priced apart. They are dropped once the cost is known. */
  cacheReadTokens?: number;
  cacheWriteTokens?: number;
  costUsd?: number;
}

export interface Prices {
  input: number;
  output: number;
  cachedInput?: number;
}

export interface ToolCall {
  type: 'tool';
  name: string;
  input: string;
  output: string;
  failed: boolean;
}

/** A `message` is the agent's. A `user` entry is one of the user's later messages. */
export type TranscriptEntry = { type: 'message'; text: string } | { type: 'user'; text: string } | ToolCall;

export interface RunRequest {
  /** A fresh folder that holds the case's files. The evaluation makes and removes it. */
  folder: string;
  prompt: string;
  /** The skill under test, in both arms: a baseline must hide installed copies of it. */
  skillName: string;
  /** A staged copy without `evals/`, which the runner installs where its agent looks. Absent in the without arm. */
  skillFolder?: string;
  /** Staged copies of the skills that it uses, each in a folder of its name. Both arms get them. */
  usedSkills?: string[];
  /** The skill's folders among the user's own skills, such as `~/.agents/skills`, in the project, and in git's history. */
  copies?: Record<'installedCopies' | 'projectCopies', string[]> & { history?: string[] };
  /** The hosts that the case lets a sandbox reach. */
  network?: string[];
  /** Variables for the agent's commands. */
  env?: Record<string, string>;
  /** Folders that come first on the commands' PATH. */
  pathFolders?: string[];
  /** The full paths of mocked programs, each with the shim that answers for it. */
  fullPaths?: Record<string, string>;
  /** Folders outside the run's own in which a sandbox must let the commands write. */
  writableFolders?: string[];
  /** The programs and MCP servers that are stood in for. */
  mocks?: Mocks;
  /** Told of each tool call once it has returned, before anything in it is clipped or hidden. */
  onToolCall?(call: ToolCall): void;
  /** Given each answer of the agent, with the clock stopped. It gives the user's next message, or nothing at the end. */
  nextTurn?(answer: string): Promise<string | undefined>;
  /** The author's own folders (the skill, its cases, past runs). A run that reads from one is discarded. */
  forbidden: string[];
  /** For the whole conversation. */
  timeoutMs: number;
  /** The agent's steps for each of the user's messages. */
  maxTurns: number;
  /** Aborting ends every process of the run, and `run` rejects with the signal's reason. */
  signal: AbortSignal;
}

export type RunEnd =
  | { kind: 'answered' }
  /** The agent ran out of time or turns: a failed task. */
  | { kind: 'exhausted'; limit: 'time' | 'turns' | 'output' }
  /** A rate limit, a crash or a dead server: nothing was measured. A `fatal` one would meet every run alike. */
  | { kind: 'error'; message: string; fatal: boolean; retryAfterMs?: number }
  /** The agent read the skill or the answers some other way. */
  | { kind: 'contaminated'; evidence: string };

export interface RunOutput {
  end: RunEnd;
  answer: string;
  transcript: TranscriptEntry[];
  usage: Usage;
  /** How the skill's body reached the model; `unknown` where the runner cannot see. */
  delivery: 'triggered' | 'not-triggered' | 'in-prompt' | 'unknown';
  /** The skills that the agent itself listed, as proof of a clean baseline. Absent where it lists none. */
  skillsSeen?: string[];
}

/** What keeps a mocked program from doing harm where it is started by its full path. */
export interface Safeguards {
  /** Its shim is mounted over it. */
  mounts: boolean;
  /** Commands can change nothing outside their run, unless the case grants hosts. */
  sandbox: boolean;
}

export interface Runner {
  identity: RunnerIdentity;
  /** In plain words, what the agent may do on this machine. Shown before the first run. */
  permissions: string;
  /** What was done to keep the skill out of the without arm, a sentence each. Shown in the report. */
  isolation: string[];
  /** No copy of the skill can be hidden from it, and what it reads is not seen. */
  seesCopies?: boolean;
  safeguards?: Safeguards;
  /** US dollars for a million tokens, where the user gave them. `usage.costUsd` already uses them. */
  prices?: Prices;
  /** It is known to report tokens and no cost, and the user gave no prices. */
  isUnpriced?: boolean;
  run(request: RunRequest): Promise<RunOutput>;
}

export interface Image {
  /** What the prompt calls it. */
  label: string;
  mediaType: string;
  content: Uint8Array;
}

/** A model asked one question in a fresh context, with no tools: a judge, a teacher, an editor, a drafter. */
export interface Adviser {
  identity: RunnerIdentity;
  /** Images can be sent to it. Its model may still refuse them. */
  takesImages?: boolean;
  /** It is known to report tokens and no cost, and the user gave no prices. */
  isUnpriced?: boolean;
  /** Rejects with a `UserError` when the model cannot be reached, after its own retries. */
  ask(question: {
    system: string;
    prompt: string;
    images?: Image[];
    signal: AbortSignal;
  }): Promise<{ text: string; usage: Usage }>;
}

/** What a choice of runner opens. */
export interface Backend {
  runner: Runner;
  adviser: Adviser;
}
