/** A test of a run that needs no model. */
export type Check =
  | { type: 'contains'; value: string; ignoreCase?: boolean }
  | { type: 'not-contains'; value: string; ignoreCase?: boolean }
  | { type: 'regex'; value: string; flags?: string }
  | { type: 'not-regex'; value: string; flags?: string }
  | { type: 'file-exists'; path: string }
  | { type: 'command'; run: string };

/** An input of a case: where it lands in the run's folder, and what goes there. */
export type CaseFile = { target: string; source: string } | { target: string; content: string };

/** One task, whichever format it was written in. */
export interface Case {
  id: string;
  prompt: string;
  /** What a good answer looks like. Only judges see it. */
  expected?: string;
  /** `source` is absolute and inside the skill; `target` is relative, with forward slashes. */
  files: CaseFile[];
  checks: Check[];
  /** Sentences for a judge. */
  assertions: string[];
  /** Graders in the file that Skillgauge cannot run, by name. Reports list them. */
  unsupported: string[];
  split?: 'dev' | 'holdout';
  /** Where the case is written; `line` starts at 1. */
  origin: { file: string; line: number };
}

export interface TriggerQuery {
  query: string;
  shouldTrigger: boolean;
}
