import { t } from '../../workspace/locale';
import { LONGEST_TIMER_MS, type ProcessResult } from '../../workspace/process';
import { UserError } from '../../workspace/user-error';
import type { RunEnd } from './runner';

export const ADVICE_TIMEOUT_MS = 600_000;

/** How a program's run ended, unless it exited with 0. */
export function failureOf(program: string, { end, stdout, stderr }: ProcessResult): RunEnd | undefined {
  switch (end.kind) {
    case 'timed-out':
      return { kind: 'exhausted', limit: 'time' };
    case 'too-much-output':
      return { kind: 'exhausted', limit: 'output' };
    case 'stopped':
      return { kind: 'exhausted', limit: 'turns' };
    case 'not-started':
      return { kind: 'error', message: end.message, fatal: true };
    case 'exited': {
      if (end.code === 0) return undefined;
      const exited = t(`${program} exited with ${end.code}.`, `${program} 以 ${end.code} 退出。`);
      return { kind: 'error', message: `${exited} ${stderr.trim() || stdout.trim()}`.trim(), fatal: false };
    }
  }
}

/** The model was reached, but its answer met a limit: asking again may go better. */
export class CutShort extends UserError {}

/** An adviser has no failed tasks: whatever is not an answer is a refusal. */
export function requireAnswer(end: RunEnd): void {
  if (end.kind === 'answered') return;
  if (end.kind === 'error') throw new UserError(end.message);
  throw new CutShort(t('The model did not finish its answer within the limits.', '模型未能在限额内完成回答。'));
}

/** Time ran out before the model said a word, so it is the server that failed and not the agent. */
export function silence(timeoutMs: number): Extract<RunEnd, { kind: 'error' }> {
  const seconds = Math.round(timeoutMs / 1000);
  const message = t(
    `The model gave no reply in ${seconds} s. Its server is down or overloaded, or needs a longer time limit.`,
    `模型在 ${seconds} 秒内没有任何回复。其服务器已停止或过载，或者需要更长的时限。`,
  );
  return { kind: 'error', message, fatal: false };
}

/** Waits with the clock stopped, for what is not the agent's doing. */
export type OffTheClock = <Value>(waiting: Promise<Value>) => Promise<Value>;

/** Gives `undefined` when time runs out, and rejects when `signal` aborts. `work` must heed the signal it is given. */
export async function withinTime<Result>(
  timeoutMs: number,
  signal: AbortSignal,
  work: (signal: AbortSignal, offTheClock: OffTheClock) => Promise<Result>,
): Promise<Result | undefined> {
  const clock = new AbortController();
  const abortIn = (ms: number): NodeJS.Timeout => setTimeout(() => clock.abort(), Math.min(ms, LONGEST_TIMER_MS));
  let deadline = performance.now() + timeoutMs;
  let timer = abortIn(timeoutMs);
  const offTheClock: OffTheClock = async (waiting) => {
    const leftMs = Math.max(0, deadline - performance.now());
    clearTimeout(timer);
    const value = await waiting;
    deadline = performance.now() + leftMs;
    timer = abortIn(leftMs);
    return value;
  };
  try {
    const result = await work(AbortSignal.any([signal, clock.signal]), offTheClock);
    signal.throwIfAborted();
    return result;
  } catch (error) {
    signal.throwIfAborted();
    if (clock.signal.aborted) return undefined;
    throw error;
  } finally {
    clearTimeout(timer);
  }
}
