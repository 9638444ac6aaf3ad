import type { Conversation } from '../workspace/conversation';
import { t } from '../workspace/locale';
import { UserError } from '../workspace/user-error';
import { editorConversation, startedByEditor } from './editor-channel';
import { terminalConversation } from './terminal-conversation';

/** Talks to whoever started this process. Call it once, from a command that asks, reports progress or can be cancelled. */
export function openConversation(): Conversation {
  const controller = new AbortController();
  const cancel = (): void => controller.abort(new UserError(t('Cancelled.', '已取消。')));
  for (const signal of ['SIGINT', 'SIGTERM', 'SIGHUP']) process.once(signal, cancel);
  return (startedByEditor ? editorConversation : terminalConversation)(controller.signal, cancel);
}
