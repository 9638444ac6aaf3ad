import type { Conversation } from '../workspace/conversation';
import { cancellation } from './cancellation';
import { editorConversation, startedByEditor } from './editor-channel';
import { terminalConversation } from './terminal-conversation';

/** Talks to whoever started this process. Call it once, from a command that asks, reports progress or can be cancelled. */
export function openConversation(): Conversation {
  const { signal, cancel } = cancellation();
  return (startedByEditor ? editorConversation : terminalConversation)(signal, cancel);
}
