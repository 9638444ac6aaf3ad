import type { RunContext } from '../evaluation/engine/context';
import type { Work } from '../evaluation/planning/plan';
import type { Run } from '../evaluation/records/evaluation';
import type { Adviser } from '../evaluation/runners/runner';
import type { LintResult } from '../rubric/lint';
import type { ImprovementSettings } from '../workspace/settings/improvement';
import type { Change, Edit } from './files/changes';
import type { CaseTexts } from './gate/answers';
import type { Evidence, Loop, PanelCount, Trial } from './record';
import type { SkillInRepository } from './repository';
import type { Scorecard } from './scorecard';

/** The state of one process that works on a loop. Everything that must outlive the process is in `loop`. */
export interface Session {
  loop: Loop;
  /** The skill's other loops, oldest first. */
  earlier: Loop[];
  location: SkillInRepository;
  /** SKILL.md in the worktree, whose folder always holds the current skill. */
  workFile: string;
  context: RunContext;
  metric: Metric;
  settings: ImprovementSettings;
  /** Whether a person is there to answer questions. */
  attended: boolean;
  /** Whether stored results must not be reused. */
  fresh: boolean;
  /** Lints the current skill with this SKILL.md and these changes to its other files. */
  lint(text: string, files?: Change[]): LintResult;
  save(): void;
}

/** A run of the current text on a case that may be learned from. */
export interface Practice {
  task: string;
  output: string;
  passed: boolean;
  /** The agent never opened the skill. */
  unread?: boolean;
  /** What was wrong with it. Only the teacher reads this. */
  faults: string[];
  /** The run itself, from which the teacher is told of failed commands and their cures. */
  run?: Run;
}

export type Scope = 'held-out' | 'all';
export type Cost = Pick<Work, 'runs' | 'judgeCalls'>;

/** What a text is measured against: the skill's cases, or its trigger queries. */
export interface Metric {
  split: Loop['split'];
  guarded: CaseTexts[];
  /** The command checks that its runs start on this machine. */
  commands?: string[];
  /** The hosts that its cases let a sandbox reach. */
  hosts?: string[];
  size(scope: Scope): number;
  /** Measures the dimensions of the current text that the rules cannot score. */
  measure(session: Session): Promise<Scorecard>;
  practise(session: Session): Promise<Practice[]>;
  /** Compares two versions, resuming from what the trial has stored. */
  compare(session: Session, trial: Trial, edit: Edit, scope: Scope): Promise<Evidence>;
  /** Absent where there are no answers to compare. */
  askPanel?(session: Session, trial: Trial, judge: Adviser): Promise<PanelCount>;
  /** The upper bound of the cost of each method above. */
  costs: {
    measure(context: RunContext, isFirst: boolean): Cost;
    practise(context: RunContext): Cost;
    compare(context: RunContext, runsPerCase: number, scope: Scope): Cost;
    panel(context: RunContext): Cost;
  };
}

/** A cap on time or money was reached. What has been run is stored, and the loop can go on. */
export class BudgetSpent extends Error {}

export function requireBudget({ budget }: RunContext): void {
  if (budget.reached()) throw new BudgetSpent();
}
