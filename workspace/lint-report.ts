import type { Finding, Score } from '../rubric/finding';
import { positionsIn } from '../rubric/lines';

/** A finding as it is printed. Lines and columns start at 1, and the end is just past its last character. */
export interface PlacedFinding extends Pick<Finding, 'rule' | 'severity' | 'message' | 'loss'> {
  line: number;
  column: number;
  endLine: number;
  endColumn: number;
}

export interface LintReport {
  score: Score;
  findings: PlacedFinding[];
}

export function placeFindings(text: string, findings: Omit<Finding, 'fixes'>[]): PlacedFinding[] {
  const positionOf = positionsIn(text);
  return findings.map(({ rule, severity, message, start, end, loss }) => {
    const { line: endLine, column: endColumn } = positionOf(end);
    return { rule, severity, message, ...positionOf(start), endLine, endColumn, loss };
  });
}
