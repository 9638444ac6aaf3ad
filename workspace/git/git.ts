import { mkdtempSync, realpathSync, rmSync } from 'node:fs';
import { devNull, tmpdir } from 'node:os';
import { basename, dirname, join, relative } from 'node:path';
import { type SimpleGit, simpleGit } from 'simple-git';
import { t } from '../locale';
import { withForwardSlashes } from '../snapshot';
import { UserError } from '../user-error';

/** Nothing of the repository's is run, and nothing waits for a passphrase or works on in the background. */
const QUIET = [
  `core.hooksPath=${devNull}`,
  'core.fsmonitor=false',
  'commit.gpgSign=false',
  'gc.auto=0',
  'maintenance.auto=false',
];
const FALLBACK_IDENTITY = { 'user.name': 'Skillgauge', 'user.email': 'skillgauge@localhost' };
const WORKTREE_PREFIX = 'skillgauge-worktree-';

function client(folder: string, config: string[] = [], input?: string): SimpleGit {
  return simpleGit({
    baseDir: folder,
    config: [...QUIET, ...config],
    allowConfig: [...QUIET, ...config].map((setting) => setting.slice(0, setting.indexOf('='))),
    input: () => input,
    // simple-git takes a silent non-zero exit for a success.
    errors: (error, { exitCode, stdOut }) => error ?? (exitCode === 0 ? undefined : Buffer.concat(stdOut)),
  });
}

function refusal(args: string[], error: unknown): UserError {
  const cause = String(error instanceof Error ? error.message : error).trim();
  return new UserError(
    /spawn git ENOENT/.test(cause)
      ? t('This needs git, which is not on PATH.', '此操作需要 git，但 PATH 中找不到它。')
      : t(`git ${args[0]} failed: ${cause}`, `git ${args[0]} 失败：${cause}`),
  );
}

async function run(instance: SimpleGit, args: string[]): Promise<string> {
  try {
    // Without optional locks, `git status` leaves the index file as it is.
    return (await instance.raw(['--no-optional-locks', '--literal-pathspecs', ...args])).replace(/\r?\n$/, '');
  } catch (error) {
    throw refusal(args, error);
  }
}

/** Any git command's output. A non-zero exit is a refusal that quotes git. Paths are literal, never patterns. */
export function git(folder: string, args: string[]): Promise<string> {
  return run(client(folder), args);
}

/** The top of the checkout that holds a folder; `undefined` outside one. */
export async function repositoryRoot(folder: string): Promise<string | undefined> {
  try {
    return realpathSync.native(await git(folder, ['rev-parse', '--show-toplevel']));
  } catch (error) {
    // Git's words for "not a repository" are translated; its advice for one that it distrusts always names this key.
    if (/safe\.directory|PATH/.test(String(error))) throw error;
    return undefined;
  }
}

/** A file's path as git writes it: from the root, through no link, with forward slashes. */
export function pathInRepository(root: string, path: string): string {
  return withForwardSlashes(relative(root, realpathSync.native(path)));
}

/** The hash that a name such as `HEAD`, `refs/heads/x` or `HEAD:a/b.md` stands for; `undefined` where there is none. */
export function resolveRevision(root: string, name: string): Promise<string | undefined> {
  return git(root, ['rev-parse', '--quiet', '--verify', name]).catch(() => undefined);
}

/** A committed file's bytes as a checkout would write them, line ends included; `undefined` where it is not there. */
export async function committedFile(root: string, path: string, revision = 'HEAD'): Promise<Buffer | undefined> {
  if (!(await resolveRevision(root, `${revision}:${path}`))) return undefined;
  return client(root).binaryCatFile(['--filters', `${revision}:${path}`]);
}

/** The files at or under a path that are changed, staged, deleted or untracked. */
export async function uncommittedFiles(root: string, path: string): Promise<string[]> {
  const status = await git(root, ['status', '--porcelain', '-z', '--no-renames', '-uall', '--', path || '.']);
  return status.split('\0').flatMap((line) => (line ? [line.slice(3)] : []));
}

/** `wanted`, or the first of `wanted-2`, `wanted-3`, … that no branch has. */
export async function freeBranchName(root: string, wanted: string): Promise<string> {
  for (let count = 1; ; count++) {
    const name = count === 1 ? wanted : `${wanted}-${count}`;
    if (!(await resolveRevision(root, `refs/heads/${name}`))) return name;
  }
}

/** Runs a command that writes a commit, under the user's name or, where they have set none, Skillgauge's. */
export async function gitAsAuthor(folder: string, args: string[], input?: string): Promise<string> {
  const identity: string[] = [];
  for (const [key, fallback] of Object.entries(FALLBACK_IDENTITY)) {
    if (!(await git(folder, ['config', '--get', key]).catch(() => ''))) identity.push(`${key}=${fallback}`);
  }
  return run(client(folder, identity, input), args);
}

/** Commits these paths alone, ignored or not, and returns the hash. It stages them: use it in a worktree of ours. */
export async function commitFiles(worktree: string, paths: string[], message: string): Promise<string> {
  await git(worktree, ['update-index', '--add', '--remove', '--', ...paths]);
  await gitAsAuthor(worktree, ['commit', '--quiet', '--cleanup=whitespace', '--file=-', '--', ...paths], message);
  return git(worktree, ['rev-parse', 'HEAD']);
}

/** Where a worktree can go. It has the repository's folder name, which is the skill's where the two are one. */
export function temporaryWorktreePath(root: string): string {
  return join(mkdtempSync(join(realpathSync.native(tmpdir()), WORKTREE_PREFIX)), basename(root) || 'repository');
}

/** Checks a branch out at `path`. A branch that does not exist is made at `start`. */
export async function addWorktree(root: string, path: string, branch: string, start = 'HEAD'): Promise<void> {
  const exists = await resolveRevision(root, `refs/heads/${branch}`);
  const target = exists ? [path, branch] : ['--no-track', '-b', branch, path, start];
  await git(root, ['worktree', 'add', '--quiet', ...target]);
}

/** Removes a worktree at a `temporaryWorktreePath`, whatever state a kill left it in. Its branch stays. */
export async function removeWorktree(root: string, path: string): Promise<void> {
  if (!basename(dirname(path)).startsWith(WORKTREE_PREFIX)) return;
  rmSync(dirname(path), { recursive: true, force: true, maxRetries: 3 });
  // Git locks a worktree while it is being added. `prune` would also forget the user's own unmounted ones.
  for (const action of ['unlock', 'remove']) await git(root, ['worktree', action, path]).catch(() => undefined);
}

/** Does some work in a temporary worktree on a branch, which is made at `start` if it does not exist. */
export async function inWorktree<Result>(
  { root, branch, start }: { root: string; branch: string; start?: string },
  work: (worktree: string) => Promise<Result>,
): Promise<Result> {
  const path = temporaryWorktreePath(root);
  try {
    await addWorktree(root, path, branch, start);
    return await work(path);
  } finally {
    await removeWorktree(root, path);
  }
}
