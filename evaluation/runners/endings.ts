import { t } from '../../workspace/locale';
import type { ProcessResult } from '../../workspace/process';
import { Refusal } from '../../workspace/refusal';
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

/** An adviser has no failed tasks: whatever is not an answer is a refusal. */
export function requireAnswer(end: RunEnd): void {
  if (end.kind === 'answered') return;
  if (end.kind === 'error') throw new Refusal(end.message);
  throw new Refusal(t('The model did not finish its answer within the limits.', '模型未能在限额内完成回答。'));
}
