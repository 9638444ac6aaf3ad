import { openBackend } from '../../evaluation/runners/open';
import type { Backend } from '../../evaluation/runners/runner';
import type { Conversation } from '../../workspace/conversation';
import type { Chosen } from './choice';

export function openChosen({ choice, folder }: Chosen, _conversation: Conversation): Promise<Backend> {
  return openBackend(choice, folder);
}
