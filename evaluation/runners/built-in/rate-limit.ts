import { setTimeout as delay } from 'node:timers/promises';
import { t } from '../../../workspace/locale';
import type { OffTheClock } from '../endings';
import { type Fault, ModelFault } from './chat-model';

/** Doubling from a second, six waits outlast a limit that is counted by the minute. */
const FIRST_WAIT_MS = 1000;
const MOST_WAITS = 6;
const MINUTE_MS = 60_000;
const LONGEST_WAIT_MS = 5 * MINUTE_MS;

/** One model's rate limit. When a request meets it, all requests wait, and each run goes on where it was. */
export class RateLimit {
  private opensAt = 0;
  private replies = 0;

  constructor(private readonly faultOf: (error: unknown) => Fault) {}

  private async opening(signal: AbortSignal | undefined): Promise<void> {
    while (this.opensAt > Date.now()) await delay(this.opensAt - Date.now(), undefined, { signal });
  }

  async send<Reply>(request: () => PromiseLike<Reply>, offTheClock: OffTheClock, signal?: AbortSignal): Promise<Reply> {
    let streak = { replies: this.replies, waits: 0, waitedMs: 0 };
    for (;;) {
      if (this.opensAt > Date.now()) await offTheClock(this.opening(signal));
      try {
        const reply = await request();
        this.replies++;
        return reply;
      } catch (error) {
        const fault = this.faultOf(error);
        if (fault.kind !== 'rate-limit') throw error;
        // While other requests get through, this one's turn will come.
        if (streak.replies !== this.replies) streak = { replies: this.replies, waits: 0, waitedMs: 0 };
        const waitMs = fault.retryAfterMs ?? FIRST_WAIT_MS * 2 ** streak.waits;
        if (streak.waits === MOST_WAITS || streak.waitedMs + waitMs > LONGEST_WAIT_MS) {
          const advice = t('The rate limit did not lift. Try again later.', '速率限制没有解除。请稍后再试。');
          const fatal = streak.waitedMs + waitMs >= MINUTE_MS;
          throw new ModelFault({ kind: 'error', message: `${fault.message}\n${advice}`, fatal });
        }
        streak = { ...streak, waits: streak.waits + 1, waitedMs: streak.waitedMs + waitMs };
        this.opensAt = Math.max(this.opensAt, Date.now() + waitMs);
      }
    }
  }
}
