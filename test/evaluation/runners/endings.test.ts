import { expect, onTestFinished, test, vi } from 'vitest';
import { withinTime } from '../../../evaluation/runners/endings';

test('a wait for a rate limit does not count against the time limit', async () => {
  vi.useFakeTimers({ toFake: ['setTimeout', 'clearTimeout', 'performance'] });
  onTestFinished(() => void vi.useRealTimers());
  const aborted = await withinTime(1000, new AbortController().signal, async (signal, offTheClock) => {
    vi.advanceTimersByTime(600);
    await offTheClock(Promise.resolve().then(() => void vi.advanceTimersByTime(60_000)));
    return [399, 1].map((ms) => vi.advanceTimersByTime(ms) && signal.aborted);
  });
  expect(aborted).toEqual([false, true]);
});
