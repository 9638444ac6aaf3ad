/** A line of a skill. */
export interface TracePlace {
  /** From the skill's folder. Absent for SKILL.md. */
  path?: string;
  /** From 1. */
  line: number;
}

/** Every count is of conversations in which the skill was loaded. */
export interface TracedLine extends TracePlace {
  kind: 'command' | 'resource';
  /** The command, or the file's path. */
  text: string;
  /** Those in which its use could be seen. */
  observed: number;
  used: number;
  failed: number;
}

export type CureStep = { kind: 'ran'; command: string } | { kind: 'edited'; file: string };

/** One way in which a line failed. */
export interface TracedFailure extends TracePlace {
  /** The script, program or file, as its author would call it. */
  name: string;
  count: number;
  /** As an agent ran it. */
  command: string;
  exitCode?: number;
  error: string;
  /** The conversations in which the step worked later. */
  recovered: number;
  /** What most of those did in between. It ends with the call that worked. */
  cure: CureStep[];
  /** `cure` as one line. Absent where the step never worked again. */
  recovery?: string;
  /** The line of SKILL.md that already says what to do about it. */
  answeredAt?: number;
}

/** What agents did with a skill. */
export interface Trace {
  skill: string;
  conversations: number;
  /** Conversations in which the skill was not loaded. */
  notLoaded: number;
  /** Of `conversations`, the stored runs whose runner showed only the calls to its case's mocks. */
  partlyObserved: number;
  /** Stored runs whose runner showed nothing of what its agent did. */
  unobserved: number;
  /** Torn lines and unknown events. */
  skipped: number;
  lines: TracedLine[];
  failures: TracedFailure[];
  unopened: { path: string; tokens: number }[];
}
