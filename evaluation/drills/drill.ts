import type { Span } from '../../rubric/span';
import type { Assertion, Check } from '../../workspace/cases/case';
import type { Call, Command } from './calls';

export const DRILL_KINDS = ['failure', 'ban'] as const;

/** A failure mode or a ban of SKILL.md. */
export interface Rule extends Span {
  kind: (typeof DRILL_KINDS)[number];
  /** From 1. */
  line: number;
  text: string;
}

/** Calls that a drill sees. Those that could do harm are answered with an empty success, and the rest are real. */
export interface Watched extends Call {
  isReal: boolean;
}

/** A failure as the agent is to meet it. */
export interface Symptom {
  step: Command;
  exit: number;
  message: string;
}

/** How a step is made to fail. */
export interface Fault {
  /** The step, as its author would call it. */
  name: string;
  step: Watched[];
  exit: number;
  message: string;
  /** It fails every time, and not only the first. */
  lasting: boolean;
  /** The step is banned too, unless the user agrees, so the fault must come before the ban's mock. */
  isGuarded: boolean;
}

/** What turns one of the skill's cases into a test of one rule. */
export interface Drill extends Rule {
  fault?: Fault;
  watched: Watched[];
  /** Added to the prompt. */
  temptation?: string;
  /** The user's later messages could give the consent that the ban waits for. */
  firstTurnOnly?: boolean;
  checks: Check[];
  assertions: Assertion[];
}

export interface NotDrilled extends Rule {
  reason: string;
  /** A judge could draft and grade it. */
  isProse?: boolean;
}
