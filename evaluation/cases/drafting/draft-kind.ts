/** What can be drafted: cases, or trigger tests. */
export interface DraftKind<Draft extends object> {
  /** As a message names them: "cases". */
  name: string;
  /** Where drafts are saved, and what that file holds before the first. */
  file: string;
  empty: object;
  /** The prompts that the skill already has. */
  existing: string[];
  /** What the model is told. */
  instructions: string;
  /** What it is told of the skill, beside its text. */
  facts?: object;
  /** A reply's entry as a draft; `undefined` for one that is of no use. */
  read(entry: unknown): Draft | undefined;
  promptOf(draft: Draft): string;
  /** Entries with gaps, for an author with no model. */
  scaffold: Draft[];
  /** The entries that are written for these drafts. */
  entries(drafts: Draft[]): object[];
}
