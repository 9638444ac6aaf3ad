import { execa } from 'execa';
import { git, repositoryRoot, resolveRevision } from '../../../workspace/git/git';
import { t } from '../../../workspace/locale';
import { UserError } from '../../../workspace/user-error';

const TIMEOUT_MS = 120_000;

/** A checkout, and where its branch is shared. */
export interface Checkout {
  repository: string;
  /** The project in it whose lessons are shared. */
  root: string;
  branch: string;
  remote?: { name: string; branch: string; ref: string };
}

export async function checkoutOf(root: string): Promise<Checkout> {
  const repository = await repositoryRoot(root);
  if (!repository) {
    throw new UserError(
      t(
        `Lessons are shared through git, and ${root} is in no repository.`,
        `经验通过 git 共享，但 ${root} 不在任何仓库中。`,
      ),
    );
  }
  const branch = await git(repository, ['branch', '--show-current']);
  if (!branch || (await resolveRevision(repository, 'MERGE_HEAD'))) {
    throw new UserError(
      t('Finish the merge or rebase, or switch to a branch, first.', '请先完成合并或变基，或切换到某个分支。'),
    );
  }
  const setting = (key: string): Promise<string> =>
    git(repository, ['config', '--get', `branch.${branch}.${key}`]).catch(() => '');
  const remotes = (await git(repository, ['remote'])).split('\n').filter(Boolean);
  const name = [await setting('remote'), 'origin', ...remotes].find((each) => remotes.includes(each));
  const theirs = (await setting('merge')).replace('refs/heads/', '') || branch;
  return {
    repository,
    root,
    branch,
    remote: name ? { name, branch: theirs, ref: `refs/remotes/${name}/${theirs}` } : undefined,
  };
}

/** Runs git or gh as the user would, with their logins and hooks. `failure` is the program's own account. */
export async function callRemote(
  repository: string,
  [program, ...args]: ['git' | 'gh', ...string[]],
  signal: AbortSignal,
  input = '',
): Promise<{ output: string; failure?: string }> {
  const options = { cwd: repository, input, timeout: TIMEOUT_MS, cancelSignal: signal, reject: false };
  const { stdout, stderr, failed, shortMessage } = await execa(program, args, options);
  signal.throwIfAborted();
  return { output: stdout, failure: failed ? stderr || shortMessage : undefined };
}
