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

/** The person behind a long task, at a terminal or in the editor. */
export interface Conversation {
  /** Aborted when they cancel, or when the editor that started the task is gone. */
  signal: AbortSignal;
  progress(progress: Progress): void;
  /** Something that they should read even if they do not watch the progress. */
  notice(message: string): void;
  /** `undefined` when they dismiss the question. Refuses when nobody is there to ask. */
  ask<Choice extends string>(question: Question<Choice>): Promise<Choice | undefined>;
}
