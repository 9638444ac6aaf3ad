import type { Progress, Question, RelayRequest, RelayResponse } from '../workspace/conversation';

/** What the command line sends over Node's IPC channel when the editor has started it. Results stay on stdout. */
export type ToEditor =
  | { type: 'progress'; progress: Progress }
  | { type: 'notice'; message: string }
  | { type: 'question'; id: number; question: Question }
  | { type: 'model-request'; id: number; request: RelayRequest }
  | { type: 'withdraw'; id: number };

export type FromEditor = { type: 'reply'; id: number; value: string | RelayResponse | undefined } | { type: 'cancel' };
