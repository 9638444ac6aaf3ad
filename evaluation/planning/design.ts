import type { Case } from '../../workspace/cases/case';
import type { Conversation } from '../../workspace/conversation';
import type { EvaluationSettings } from '../../workspace/settings/evaluation';
import type { Adviser, Runner } from '../runners/runner';
import type { ShellSetup } from '../runners/shell/shell';
import type { Budget } from '../running/budget';
import type { EvaluationSetup } from '../store/record';

/** What is set against what. Each text stands in for SKILL.md; the skill's other files are those on the disk. */
export type Contrast =
  | { kind: 'effect' }
  | { kind: 'edit'; candidate: string; current: string; label?: string }
  | { kind: 'section'; remainder: string; label: string };

/** The question that an evaluation answers. */
export interface Design {
  skillFile: string;
  contrast: Contrast;
  cases: Case[];
  /** In each arm. Without it the evaluation makes `DEFAULT_RUNS` at most, and stops once it has a verdict. */
  runsPerCase?: number;
  /** The one-sided significance level, for a caller that shares out its own error rate. Else 1%. */
  level?: number;
  /** Make the without arm's runs anew, even where stored ones would do. */
  fresh?: boolean;
  /** An evaluation whose with arm is taken over, where it had the same content. */
  withArmFrom?: string;
  shard?: EvaluationSetup['shard'];
  /** The project that stores the runs, where the skill lies in a worktree of it. */
  root?: string;
}

/** The other skills on this machine that bear on an evaluation. */
export interface Surroundings {
  /** The SKILL.md of each skill that it uses, directly or not. */
  used: string[];
  /** The names of used skills that are nowhere. */
  notFound: string[];
  /** Its folders among the user's own skills, where agents look by themselves. */
  installedCopies: string[];
  /** The author's folder, and the copies in the project's folders for hosts. */
  projectCopies: string[];
}

/** Who runs and judges, within what limits, and who is watching. */
export interface RunContext {
  runner: Runner;
  /** The built-in agent's. */
  shell?: ShellSetup;
  judge?: Adviser;
  /** The library knows how skills find each other. Without it, a skill stands alone. */
  surroundingsOf?(skillFile: string): Surroundings;
  /** What the skill needs and this runner lacks, given the hosts that the cases grant. */
  findMissing?(caseHosts: string[]): Promise<string[]>;
  runnerFlags?: EvaluationSetup['runnerFlags'];
  settings: EvaluationSettings;
  /** Shared by all that runs on this context. */
  budget: Budget;
  conversation: Conversation;
}
