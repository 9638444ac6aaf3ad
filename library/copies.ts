import { areInstalledCopies, contentOf, isInstalled } from './duplicates';
import type { LibrarySkill } from './survey';

/** `copies` are the other SKILL.md files of the same skill, where it was admitted or installed. */
export type WithCopies = LibrarySkill & { copies?: string[] };

function groupsOf(skills: LibrarySkill[], keyOf: (skill: LibrarySkill) => string): LibrarySkill[][] {
  const groups = new Map<string, LibrarySkill[]>();
  for (const skill of skills) {
    const key = keyOf(skill);
    groups.set(key, [...(groups.get(key) ?? []), skill]);
  }
  return [...groups.values()].filter((group) => group.length > 1);
}

/** Lists a source and its exact copies as one skill. A copy whose text or status has come to differ stays apart. */
export function foldCopies(skills: LibrarySkill[]): WithCopies[] {
  const sourceOf = new Map<string, string>();
  const copiesOf = new Map<string, LibrarySkill[]>();
  const alike = groupsOf(skills, ({ name, status }) => `${status} ${name}`).flatMap((namesakes) =>
    groupsOf(namesakes, ({ file }) => contentOf(file)),
  );
  for (const group of alike.filter((each) => areInstalledCopies(each.map(({ file }) => file)))) {
    const source = group.find(({ file }) => !isInstalled(file)) ?? (group[0] as LibrarySkill);
    copiesOf.set(
      source.file,
      group.filter((skill) => skill !== source),
    );
    for (const { file } of group) sourceOf.set(file, source.file);
  }
  const listed = (file: string): string => sourceOf.get(file) ?? file;
  return skills
    .filter(({ file }) => listed(file) === file)
    .map((skill) => {
      const copies = copiesOf.get(skill.file);
      const all = [skill, ...(copies ?? [])];
      return {
        ...skill,
        override: all.find(({ override }) => override)?.override,
        uses: skill.uses.map((use) => ({ ...use, file: use.file && listed(use.file) })),
        usedBy: [...new Set(all.flatMap(({ usedBy }) => usedBy.map(listed)))],
        copies: copies?.map(({ file }) => file),
      };
    });
}
