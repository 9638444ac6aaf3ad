/** How much a check or an assertion counts in a run's score. */
export interface Weighting {
  /** 1 unless given. */
  weight?: number;
  /** The run scores 0 where it fails. */
  required?: boolean;
}

/** A test of a run that needs no model. */
export type Check = Weighting &
  (
    | { type: 'contains'; value: string; ignoreCase?: boolean }
    | { type: 'not-contains'; value: string; ignoreCase?: boolean }
    | { type: 'regex'; value: string; flags?: string }
    | { type: 'not-regex'; value: string; flags?: string }
    | { type: 'file-exists'; path: string }
    | { type: 'command'; run: string }
  );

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
export interface Case {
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

export interface TriggerQuery {
  query: string;
  shouldTrigger: boolean;
}
