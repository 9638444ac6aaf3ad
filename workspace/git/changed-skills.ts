import { realpathSync } from 'node:fs';
import { dirname, posix } from 'node:path';
import { t } from '../locale';
import { gitRoot } from '../project';
import { UserError } from '../user-error';
import { git, pathInRepository, resolveRevision } from './git';

export function repositoryOver(folder: string): string {
  const root = gitRoot(realpathSync.native(folder));
  if (root) return root;
  throw new UserError(
    t(
      `${folder} is not in a git repository, so there is nothing to compare it with.`,
      `${folder} 不在 git 仓库中，因此没有可比较的版本。`,
    ),
  );
}

export async function requireCommit(root: string, ref: string): Promise<string> {
  const commit = ref.startsWith('-') ? undefined : await resolveRevision(root, `${ref}^{commit}`);
  if (commit) return commit;
  throw new UserError(
    t(
      `The repository at ${root} has no commit \`${ref}\`. Check the name, and fetch it if the clone is shallow.`,
      `${root} 处的仓库中没有提交 \`${ref}\`。请检查名称；若是浅克隆，请先获取它。`,
    ),
  );
}

/** The files that are edited, added, untracked or gone since `ref`, from the repository's root. */
export async function changedFiles(root: string, ref: string): Promise<string[]> {
  const listed = async (args: string[]): Promise<string[]> => (await git(root, args)).split('\0').filter(Boolean);
  const untracked = ['ls-files', '-z', '--others', '--exclude-standard'];
  // Before the first commit, every file is new.
  if (ref === 'HEAD' && !(await resolveRevision(root, ref))) return listed([...untracked, '--cached']);
  const differing = ['diff', '--name-only', '-z', '--no-renames', await requireCommit(root, ref), '--'];
  return (await Promise.all([differing, untracked].map(listed))).flat();
}

/** Each folder, from the repository's root, that has a changed file at any depth. */
async function changedFolders(root: string, ref: string): Promise<Set<string>> {
  const folders = new Set<string>();
  for (const file of await changedFiles(root, ref)) {
    for (let folder = posix.dirname(file.normalize()); !folders.has(folder); folder = posix.dirname(folder)) {
      folders.add(folder);
    }
  }
  return folders;
}

/** Those of some SKILL.md files whose folders differ from `ref`, by a file that is edited, added, untracked or gone. */
export async function changedSkills(files: string[], ref: string): Promise<string[]> {
  const byRoot = new Map<string, Set<string>>();
  const changed: string[] = [];
  for (const file of files) {
    const root = repositoryOver(dirname(file));
    const folders = byRoot.get(root) ?? (await changedFolders(root, ref));
    byRoot.set(root, folders);
    if (folders.has(pathInRepository(root, dirname(file)).normalize() || '.')) changed.push(file);
  }
  return changed;
}
