import { realpathSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { readFrontmatter } from '../../rubric/frontmatter/frontmatter';
import { readSkillFiles, type SkillFile, type SkillFiles } from '../content/skill-files';
import { readText } from '../files/text-file';
import { ancestors } from '../project';
import { isSkillFile, kindOf } from '../skills';
import { changedFiles, repositoryOver, requireCommit } from './changed-skills';
import { git, pathInRepository, removeWorktree, temporaryWorktreePath } from './git';

/** A skill as it was at a commit. */
export interface EarlierSkill {
  commit: string;
  /** The repository's top folder. */
  repository: string;
  /** Absent where the skill is new. */
  files?: SkillFiles;
  /** The path that its SKILL.md had, where that was another. */
  movedFrom?: string;
}

interface Checkout {
  repository: string;
  commit: string;
  folder: string;
  /** The files that differ from the commit, from the top. */
  changed: Set<string>;
}

/** Git's own threshold for a rename. */
const LEAST_SIMILARITY = 0.5;

const linesOf = (text: string): Set<string> =>
  new Set(text.split('\n').flatMap((line) => (/[\p{L}\p{N}]/u.test(line) ? line.trim() : [])));

function similarity(a: string, b: string): number {
  const [name, otherName] = [a, b].map((text) => readFrontmatter(text).text('name'));
  if (name && name === otherName) return 1;
  const [lines, others] = [linesOf(a), linesOf(b)];
  return [...lines].filter((line) => others.has(line)).length / Math.max(lines.size, others.size);
}

/** The likest of the skills that have gone since. Git itself would not see a move that is not staged. */
function formerPath(skillFile: string, { repository, folder, changed }: Checkout): string | undefined {
  const text = readText(skillFile);
  return [...changed]
    .filter((path) => isSkillFile(path) && !kindOf(join(repository, path)) && kindOf(join(folder, path)) === 'file')
    .map((path) => ({ path, likeness: similarity(text, readText(join(folder, path))) }))
    .filter(({ likeness }) => likeness >= LEAST_SIMILARITY)
    .sort((a, b) => b.likeness - a.likeness)[0]?.path;
}

/** Today's files in which git sees no change. They include those that it ignores, which no checkout has. */
function unchangedFiles(skillFolder: string, { repository, changed }: Checkout): [string, SkillFile][] {
  const home = realpathSync.native(skillFolder);
  const changedPaths = new Set([...changed].map((path) => join(repository, path).normalize()));
  return [...readSkillFiles(skillFolder)].filter(([path]) => {
    const file = join(home, path);
    // A link on the way to the file may have changed, and so may the file that it leads to.
    return ![...ancestors(file), realpathSync.native(file)].some((each) => changedPaths.has(each.normalize()));
  });
}

function readEarlier(skillFile: string, checkout: Checkout): EarlierSkill {
  const { repository, commit, folder } = checkout;
  const [samePath, today] = [join(pathInRepository(repository, dirname(skillFile)), 'SKILL.md'), dirname(skillFile)];
  const isInPlace = kindOf(join(folder, samePath)) === 'file';
  const movedFrom = isInPlace ? undefined : formerPath(skillFile, checkout);
  if (!isInPlace && !movedFrom) return { repository, commit };
  const committed = readSkillFiles(dirname(join(folder, movedFrom ?? samePath)));
  return { repository, commit, movedFrom, files: new Map([...committed, ...unchangedFiles(today, checkout)]) };
}

/**
 * Lends a reader of skills as they were at `ref`. Each repository is checked out once and whole, so that links out of
 * a skill lead where they did. The checkouts are gone when this returns, and so before any agent runs.
 */
export async function withEarlierSkills<Result>(
  ref: string,
  work: (earlier: (skillFile: string) => Promise<EarlierSkill>) => Promise<Result>,
): Promise<Result> {
  const checkouts = new Map<string, Checkout>();
  const checkOut = async (repository: string): Promise<Checkout> => {
    const commit = await requireCommit(repository, ref);
    const changed = new Set(await changedFiles(repository, commit));
    const checkout = { repository, commit, changed, folder: temporaryWorktreePath(repository) };
    checkouts.set(repository, checkout);
    await git(repository, ['worktree', 'add', '--quiet', '--detach', checkout.folder, commit]);
    return checkout;
  };
  try {
    return await work(async (skillFile) => {
      const repository = repositoryOver(dirname(skillFile));
      return readEarlier(skillFile, checkouts.get(repository) ?? (await checkOut(repository)));
    });
  } finally {
    for (const { repository, folder } of checkouts.values()) await removeWorktree(repository, folder);
  }
}
