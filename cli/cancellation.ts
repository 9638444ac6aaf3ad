import { t } from '../workspace/locale';
import { UserError } from '../workspace/user-error';

/** From now on a signal to end this process cancels its work, so that agents are ended and runs are saved. */
export function cancellation(): { signal: AbortSignal; cancel(): void } {
  const controller = new AbortController();
  const cancel = (): void => controller.abort(new UserError(t('Cancelled.', '已取消。')));
  for (const signal of ['SIGINT', 'SIGTERM', 'SIGHUP']) process.once(signal, cancel);
  return { signal: controller.signal, cancel };
}
