import type { MarkdownDocument, Sentence } from '../../markdown/document';
import type { CueMatch } from '../../words/cues';

/** Words that leave open when to act, how much or which, or whether to act at all; or that the project has banned. */
export interface Hedge extends CueMatch {
  kind: 'vagueCondition' | 'vagueMeasure' | 'vagueAmount' | 'vagueOrder' | 'extra';
  document: MarkdownDocument;
  sentence: Sentence;
  words: string;
  /** The sentence's text on either side of the hedge. */
  before: string;
  after: string;
  /** The parts of `before` and `after` that are in the hedge's own clause. */
  clause: string;
  rest: string;
}
