import type { Span } from './span';

export type Severity = 'error' | 'warning' | 'info';

export function highestSeverity(items: readonly { severity: Severity }[]): Severity {
  return (['error', 'warning'] as const).find((level) => items.some(({ severity }) => severity === level)) ?? 'info';
}

export type Dimension =
  'frontmatter' | 'workflow' | 'failure-modes' | 'checkpoints' | 'specificity' | 'resources' | 'blacklist';

export interface TextEdit extends Span {
  text: string;
  /** Blanks for the author to fill, as offsets into `text`. Editors with snippets make tab stops of them. */
  blanks?: Span[];
}

/** Paths are relative to the skill's folder. */
export type FileChange = { kind: 'create'; path: string; text: string } | { kind: 'rename'; from: string; to: string };

export interface Fix {
  title: string;
  /** A safe fix needs no judgement and leaves nothing to fill in: `--fix` and fix-all apply only these. */
  safe: boolean;
  /** They do not overlap. */
  edits: TextEdit[];
  /** The file that the edits are to, where it is not SKILL.md. Such a fix is never safe. */
  path?: string;
  files?: FileChange[];
}

/** A further place with the same cause, or a script's line. The span indexes the file at `path`. */
export interface RelatedPlace extends Span {
  /** From the skill's folder. Absent for SKILL.md. */
  path?: string;
  /** The fault itself is here, in another file, and the finding stands where SKILL.md leads to that file. */
  isFault?: boolean;
}

/** Its span is always in SKILL.md. */
export interface Finding extends Span {
  rule: string;
  severity: Severity;
  message: string;
  /** What it costs. Every lost point traces to a finding. */
  loss?: { dimension: Dimension; points: number };
  /** VS Code's own validator reports the same fault in a file whose language is `skill`. */
  builtIn?: boolean;
  related?: RelatedPlace[];
  /** Built on demand, best first: most findings are never asked for theirs. */
  fixes(): Fix[];
}

export interface Score {
  points: number;
  outOf: number;
  dimensions: Record<Dimension, { points: number; outOf: number }>;
}
