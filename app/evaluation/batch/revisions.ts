import { repositoryOver } from '../../../workspace/git/changed-skills';
import { git, resolveRevision } from '../../../workspace/git/git';
import { t } from '../../../workspace/locale';
import { UserError } from '../../../workspace/user-error';

const MOST_SHOWN = 30;

export interface Revision {
  ref: string;
  subject: string;
}

/** What a skill may be compared with: the newest branches and tags, and then the newest commits. */
export async function listRevisions({ folder }: { folder: string }): Promise<Revision[]> {
  const root = repositoryOver(folder);
  if (!(await resolveRevision(root, 'HEAD'))) {
    throw new UserError(
      t(
        `Nothing has been committed in ${root}, so there is nothing to compare with.`,
        `${root} 中还没有任何提交，因此没有可比较的版本。`,
      ),
    );
  }
  const named = [
    'for-each-ref',
    `--count=${MOST_SHOWN}`,
    '--sort=-creatordate',
    '--format=%(refname:short) %(subject)',
  ];
  const lists = await Promise.all([
    git(root, [...named, 'refs/heads', 'refs/remotes', 'refs/tags']),
    git(root, ['log', `--max-count=${MOST_SHOWN}`, '--no-show-signature', '--format=%h %s']),
  ]);
  return lists
    .flatMap((list) => list.split('\n').filter(Boolean))
    .map((line) => ({ ref: line.slice(0, line.indexOf(' ')), subject: line.slice(line.indexOf(' ') + 1) }));
}
