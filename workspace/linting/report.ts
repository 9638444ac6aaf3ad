import type { Finding, RelatedPlace, Score } from '../../rubric/finding';
import { type Position, positionsIn } from '../../rubric/lines';
import type { SkillFiles } from '../../rubric/snapshot';
import type { Span } from '../../rubric/span';

/** Lines and columns start at 1, and the end is just past the last character. */
export interface Region extends Position {
  endLine: number;
  endColumn: number;
}

export type PlacedRelated = Region & Pick<RelatedPlace, 'path' | 'isFault'>;

/** A finding as it is printed. */
export interface PlacedFinding extends Region, Pick<Finding, 'rule' | 'severity' | 'message' | 'loss'> {
  related?: PlacedRelated[];
}

export interface LintReport {
  score: Score;
  findings: PlacedFinding[];
}

function regionsIn(text: string): (span: Span) => Region {
  const positionOf = positionsIn(text);
  return ({ start, end }) => {
    const { line: endLine, column: endColumn } = positionOf(end);
    return { ...positionOf(start), endLine, endColumn };
  };
}

/** `files` gives the texts of related places outside `text`. */
export function placeFindings(
  text: string,
  findings: Omit<Finding, 'fixes'>[],
  files?: Pick<SkillFiles, 'read'>,
): PlacedFinding[] {
  const regionOf = regionsIn(text);
  const others = new Map<string, (span: Span) => Region>();
  const place = ({ path, isFault, ...span }: RelatedPlace): PlacedRelated => {
    if (path === undefined) return regionOf(span);
    const inOther = others.get(path) ?? regionsIn(files?.read(path) ?? '');
    others.set(path, inOther);
    return { path, ...inOther(span), isFault };
  };
  return findings.map(({ rule, severity, message, start, end, loss, related }) => ({
    rule,
    severity,
    message,
    ...regionOf({ start, end }),
    loss,
    related: related?.length ? related.map(place) : undefined,
  }));
}
