import type { Remedy } from './user-error';

/** Something to look at before answering. */
export type Exhibit =
  | { kind: 'text'; language: 'json' | 'markdown'; content: string }
  /** Two files. The author may edit `after` before answering. */
  | { kind: 'diff'; title: string; before: string; after: string };

export interface Question<Choice extends string = string> {
  message: string;
  detail?: string;
  exhibit?: Exhibit;
  choices: { id: Choice; label: string }[];
}

export interface Progress {
  message: string;
  done?: number;
  total?: number;
}

/** One request to a chat model of the editor (`vscode.lm`), which only the extension can reach. */
export interface RelayRequest {
  /** A model's `id`, or `vendor/id`. */
  model: string;
  messages: { role: 'user' | 'assistant'; parts: RelayPart[] }[];
  tools: { name: string; description: string; inputSchema: object }[];
}

export type RelayPart =
  | { type: 'text'; text: string }
  | { type: 'tool-call'; id: string; name: string; input: object }
  | { type: 'tool-result'; id: string; text: string };

export type RelayResponse =
  | { parts: RelayPart[]; inputTokens?: number; outputTokens?: number }
  /** `code` is that of VS Code's `LanguageModelError`, such as `Blocked`, or else the error's name. */
  | { error: string; code?: string };

export type Relay = (request: RelayRequest, signal: AbortSignal) => Promise<RelayResponse>;

/** The person behind a long task, at a terminal or in the editor. */
export interface Conversation {
  /** Aborted when they cancel, or when the editor that started the task is gone. */
  signal: AbortSignal;
  /** Whether a person can be asked. An agent's shell and a CI job have neither an editor nor a terminal. */
  attended: boolean;
  /** The way to the editor's chat models. */
  relay?: Relay;
  progress(progress: Progress): void;
  /** Something that they should read even if they do not watch the progress. */
  notice(message: string, remedy?: Remedy): void;
  /** `undefined` when they dismiss the question. Refuses when nobody is there to ask. */
  ask<Choice extends string>(question: Question<Choice>): Promise<Choice | undefined>;
}

/** Asks a question whose only choice is to agree. `label` says what a yes does. */
export async function agrees(
  conversation: Pick<Conversation, 'ask'>,
  label: string,
  question: Omit<Question, 'choices'>,
): Promise<boolean> {
  return (await conversation.ask({ ...question, choices: [{ id: 'yes', label }] })) === 'yes';
}

/** The same conversation, with a line above the detail of each question. */
export function withLead(conversation: Conversation, lead: string): Conversation {
  return {
    ...conversation,
    ask: (question) => conversation.ask({ ...question, detail: `${lead}\n${question.detail}` }),
  };
}
