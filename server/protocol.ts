import type { Range, TextDocumentIdentifier } from 'vscode-languageserver';

export interface Points {
  points: number;
  outOf: number;
}

/** A finding that cost points. */
export interface Deduction {
  message: string;
  range: Range;
  points: number;
}

/** A dimension that rules judge, or one that only a judge panel or runs can. */
export type DimensionScore = { id: string; name: string; outOf: number } & (
  | { state: 'checked'; points: number; deductions: Deduction[] }
  | { state: 'measured'; points: number; note: string }
  | { state: 'stale' | 'not-measured'; note: string }
);

export interface Breakdown {
  structure: Points;
  /** Out of 100. There is none until all nine dimensions have points. */
  total?: Points;
  /** All nine, in the rubric's order. */
  dimensions: DimensionScore[];
}

/** Requests beyond the protocol's own. Each answers `null` for a file that is not a checked skill. */
export interface Requests {
  'skillgauge/score': Points | null;
  'skillgauge/breakdown': Breakdown | null;
}

export interface RequestParams {
  textDocument: TextDocumentIdentifier;
}

/** A diagnostic's `data`. */
export interface DiagnosticData {
  /** VS Code has a validator of its own that may report the same fault. */
  builtIn: boolean;
}
