import { statSync } from 'node:fs';
import { basename, dirname } from 'node:path';
import { casesHash } from '../../workspace/fingerprint';
import { t } from '../../workspace/locale';
import { competingPairs } from '../competing';
import { areInstalledCopies, contentOf, duplicateNames, wasAdmitted } from '../duplicates';
import { currentCasesHash } from '../evidence/trials';
import { readSummary } from '../skill-summary';
import type { LibrarySkill } from '../survey';
import { termsOf } from '../terms';

/** Above this similarity, two descriptions count as saying the same thing. */
const SAME_DESCRIPTION = 0.85;
const NAMED_AS_COPY = /(?<![a-z])(?:copy|copies|backups?|bak|old)(?![a-z])|副本|备份/gi;

/** Why a skill can go, and what speaks against it. */
export interface Surplus {
  reason: string;
  /** The SKILL.md that stays in its place. */
  kept: string;
  caution?: string;
}

const casesOf = ({ file }: LibrarySkill): string | undefined => currentCasesHash(dirname(file));

/** Cases that do not parse are still the author's work. */
const hasCases = (skill: LibrarySkill): boolean => casesOf(skill) !== casesHash([]);

/** Best first: the one with proof, users and cases, and then the one that looks like the original. */
function ranked(group: LibrarySkill[]): LibrarySkill[] {
  const merits = (skill: LibrarySkill): number[] => [
    Number(skill.status === 'verified'),
    Number(hasCases(skill)),
    Number(skill.usedBy.length > 0),
    Number(basename(dirname(skill.file)) === skill.name),
    -(skill.file.match(NAMED_AS_COPY)?.length ?? 0),
    -statSync(dirname(skill.file)).birthtimeMs,
  ];
  return group
    .map((skill) => ({ skill, merits: merits(skill) }))
    .sort((a, b) => b.merits.map((merit, index) => merit - (a.merits[index] ?? 0)).find(Boolean) ?? 0)
    .map(({ skill }) => skill);
}

/** The name alone is not enough, because two teams may each have a `deploy` or a `review`. */
function describeOneJob(one: LibrarySkill, other: LibrarySkill): boolean {
  const [ours, theirs] = [new Set(termsOf(one.description)), new Set(termsOf(other.description))];
  const shared = [...ours].filter((term) => theirs.has(term)).length;
  return shared / Math.sqrt(ours.size * theirs.size) >= SAME_DESCRIPTION;
}

function surplusBeside(skill: LibrarySkill, kept: LibrarySkill, areRivals: boolean): Surplus | undefined {
  const where = dirname(kept.file);
  const hasOwnCases = hasCases(skill) && casesOf(skill) !== casesOf(kept);
  if (contentOf(skill.file) === contentOf(kept.file)) {
    const isOnPurpose =
      areInstalledCopies([skill.file, kept.file]) || wasAdmitted(skill.file) || wasAdmitted(kept.file);
    if (isOnPurpose || hasOwnCases) return undefined;
    return { kept: kept.file, reason: t(`It is an exact copy of ${where}.`, `它与 ${where} 完全相同。`) };
  }
  // A stale skill has evidence that is only waiting to be renewed, and may be the newer text of the verified one.
  if (kept.status !== 'verified' || skill.status !== 'unverified') return undefined;
  if (!areRivals && !describeOneJob(skill, kept)) return undefined;
  return {
    kept: kept.file,
    reason: t(`${where} does the same job and is verified; this one is not.`, `${where} 用途相同且已验证，而它没有。`),
    caution: hasOwnCases ? t('It has cases of its own.', '它有自己的用例。') : undefined,
  };
}

/** Of skills that do one job, those that can go: exact copies, and those that lack the proof that another has. */
export function surplusSkills(skills: LibrarySkill[]): Map<LibrarySkill, Surplus> {
  const summaries = skills.map(({ file }) => readSummary(file));
  const groups = [
    ...duplicateNames(summaries).map(({ files }) => ({ files, areRivals: false })),
    ...competingPairs(summaries)
      .filter(({ similarity }) => similarity >= SAME_DESCRIPTION)
      .map(({ summaries: pair }) => ({ files: pair.map(({ file }) => file), areRivals: true })),
  ];
  const found = new Map<LibrarySkill, Surplus>();
  for (const { files, areRivals } of groups) {
    const kept: LibrarySkill[] = [];
    for (const skill of ranked(skills.filter(({ file }) => files.includes(file)))) {
      const surplus = kept.map((better) => surplusBeside(skill, better, areRivals)).find(Boolean);
      if (surplus) found.set(skill, surplus);
      else kept.push(skill);
    }
  }
  return found;
}
