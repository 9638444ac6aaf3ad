import { createHash } from 'node:crypto';
import type { SkillSnapshot } from '../../rubric/snapshot';
import type { PlacedFinding, PlacedRelated } from './report';

/** These are about a whole skill, and stand on a line that changes as the skill grows. */
const ABOUT_WHOLE_SKILL = [
  'long-body',
  'empty-body',
  'missing-failure-modes',
  'missing-blacklist',
  'frontmatter-missing',
];
/** What changes when a line is indented or its step is renumbered. */
const LINE_LEAD = /^[\s>#*+-]*(?:(?:step |第 ?)?\d+ ?[.)、:：步]\s*)?/i;
const HASH_LENGTH = 12;

const normalized = (text: string): string => text.replace(LINE_LEAD, '').replace(/\s+/g, ' ').trim();

/** Where the fault is and where it recurs, but not a script's line that only explains it. */
function faultyPlaces(finding: PlacedFinding): PlacedRelated[] {
  const { related = [] } = finding;
  const others = related.filter(({ path, isFault }) => isFault || path === undefined || /\.md$/i.test(path));
  return related.some(({ isFault }) => isFault) ? others : [finding, ...others];
}

/**
 * Gives a fingerprint for each place of a finding, from its rule, its file and the words of its line. Line numbers
 * and messages are left out, so moving the line or changing the language keeps it. The words are hashed, since they
 * may hold a secret.
 */
export function fingerprinter({ text, files }: SkillSnapshot): (finding: PlacedFinding) => string[] {
  const linesByPath = new Map<string | undefined, string[]>();
  const wordsAt = ({ path, line, column, endLine, endColumn }: PlacedRelated): string[] => {
    const lines = linesByPath.get(path) ?? (path === undefined ? text : (files.read(path) ?? '')).split(/\r\n?|\n/);
    linesByPath.set(path, lines);
    const whole = lines[line - 1] ?? '';
    return [whole, whole.slice(column - 1, endLine === line ? endColumn - 1 : undefined)].map(normalized);
  };
  const hashOf = (place: PlacedRelated): string =>
    createHash('sha256')
      .update(JSON.stringify([place.path, ...wordsAt(place)]).normalize())
      .digest('hex')
      .slice(0, HASH_LENGTH);
  return (finding) =>
    ABOUT_WHOLE_SKILL.includes(finding.rule)
      ? [finding.rule]
      : faultyPlaces(finding).map((place) => `${finding.rule} ${hashOf(place)}`);
}

/** For each finding, whether it has a place that `recorded` lacks. Each recorded fingerprint covers one place. */
export function areNew(findings: PlacedFinding[], skill: SkillSnapshot, recorded: string[]): boolean[] {
  const fingerprintsOf = fingerprinter(skill);
  const left = new Map<string, number>();
  for (const fingerprint of recorded) left.set(fingerprint, (left.get(fingerprint) ?? 0) + 1);
  const take = (fingerprint: string): boolean => {
    const count = left.get(fingerprint) ?? 0;
    left.set(fingerprint, count - 1);
    return count > 0;
  };
  return findings.map((finding) => fingerprintsOf(finding).map(take).includes(false));
}
