import type { Conversation } from '../../workspace/conversation';
import type { SetupInputs } from '../planning/setup';
import type { Adviser, Runner } from '../runners/runner';
import type { ShellSetup } from '../runners/shell/shell';
import type { Budget } from '../running/budget';

/**
 * What one command has opened: who runs and judges, within what limits, and who is watching. Only the engine and the
 * studies take all of it, and they give each stage the parts that it needs.
 */
export interface RunContext extends SetupInputs {
  runner: Runner;
  judge?: Adviser;
  /** The built-in agent's shell. */
  shell?: ShellSetup;
  /** What the skill needs and this runner lacks, given the hosts that the cases grant and the names that they supply. */
  findMissing?(caseHosts: string[], supplied?: string[]): Promise<string[]>;
  /** Everything that runs in this context shares one budget. */
  budget: Budget;
  conversation: Conversation;
}
