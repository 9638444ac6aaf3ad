import type { LoopOutcome } from '../../improvement/files/working-files';
import { type Attempt, pointsGained } from '../../improvement/record';
import { rulingText } from '../../improvement/wording';

/** One for each candidate. One that a cap or a kill left undecided has changed nothing, so it reads `reverted`. */
interface Round extends Omit<Attempt, 'current' | 'candidate' | 'files' | 'decision' | 'reason'> {
  /** The paths of the files beside SKILL.md that it changes. */
  files: string[];
  decision: 'kept' | 'reverted';
  reason: string;
  gain: number;
}

/** What `--format json` prints of a loop. */
export interface Card
  extends Pick<
    LoopOutcome,
    | 'presence'
    | 'id'
    | 'skill'
    | 'subject'
    | 'branch'
    | 'base'
    | 'runner'
    | 'before'
    | 'after'
    | 'stoppedBy'
    | 'regression'
    | 'usage'
    | 'startedAt'
    | 'finishedAt'
  > {
  /** The addresses that the loop was started with. The editor needs them to hand a resumed loop its keys. */
  endpoints: { runner?: string; judge?: string };
  cases: { learning: string[]; heldOut: string[] };
  rounds: Round[];
}

function roundOf(attempt: Attempt): Round {
  const { current: _current, candidate: _candidate, files, decision, reason, ...rest } = attempt;
  return {
    decision: decision ?? 'reverted',
    reason: reason ?? rulingText(attempt),
    gain: pointsGained(attempt),
    files: files.map(({ path }) => path),
    ...rest,
  };
}

export function cardOf(loop: LoopOutcome): Card {
  const { id, skill, subject, branch, base, runner, before, after, stoppedBy, regression, usage, split } = loop;
  const { startedAt, finishedAt, attempts, runnerFlags, presence } = loop;
  const address = (flag: unknown): string | undefined => (typeof flag === 'string' ? flag : undefined);
  const endpoints = { runner: address(runnerFlags?.baseUrl), judge: address(runnerFlags?.judgeBaseUrl) };
  const cases = { learning: split.learning, heldOut: split.heldOut };
  const facts = { id, skill, subject, base, runner, endpoints, cases, before, after, stoppedBy, regression, usage };
  return { branch, rounds: attempts.map(roundOf), ...facts, presence, startedAt, finishedAt };
}
