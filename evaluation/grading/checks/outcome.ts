import type { Grade } from '../../records/evaluation';
import type { Action } from '../../runners/actions';

/** Where a run stood when the agent had answered one of the user's messages. */
export interface TurnState {
  /** Its real path. */
  folder: string;
  answer: string;
}

/** What a run left behind for its checks. */
export interface CheckInput extends TurnState {
  actions?: Action[];
  /** Each turn but the last. */
  earlierTurns?: TurnState[];
  timeoutMs: number;
  signal: AbortSignal;
}

/** With `error`, the check could not be made. */
export type Outcome = Pick<Grade, 'passed' | 'evidence'> | { error: string };
