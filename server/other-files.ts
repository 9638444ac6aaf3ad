import { join, relative } from 'node:path';
import { type Location, Position, Range } from 'vscode-languageserver';
import { URI } from 'vscode-uri';
import type { Finding, RelatedPlace } from '../rubric/finding';
import { positionsIn } from '../rubric/lines';
import { withForwardSlashes } from '../workspace/snapshot';
import type { CheckedSkill } from './checked-skill';

/** A place in any of a skill's files, as the editor counts. */
export function locationOf(skill: CheckedSkill, { path, start, end }: RelatedPlace): Location {
  if (path === undefined) return { uri: skill.document.uri, range: skill.rangeOf({ start, end }) };
  const positionOf = positionsIn(skill.snapshot.files.read(path) ?? '');
  const at = (offset: number): Position => Position.create(positionOf(offset).line - 1, positionOf(offset).column - 1);
  return { uri: URI.file(join(skill.folder, path)).toString(), range: Range.create(at(start), at(end)) };
}

export function pathInSkill({ folder }: CheckedSkill, path: string): string {
  return withForwardSlashes(relative(folder, path));
}

/** The findings whose fault lies in another of the skill's files, as they stand on that file. */
export function findingsOn(skill: CheckedSkill, path: string): Finding[] {
  const inSkill = pathInSkill(skill, path);
  return skill.findings.flatMap((finding) => {
    const fault = finding.related?.find((place) => place.isFault && place.path === inSkill);
    const related = finding.related?.filter((place) => place !== fault);
    return fault ? [{ ...finding, start: fault.start, end: fault.end, related }] : [];
  });
}
