import { repositoryOver } from '../../../workspace/git/changed-skills';
import { git } from '../../../workspace/git/git';

const MOST_SHOWN = 30;

export interface Revision {
  ref: string;
  subject: string;
}

/** What a skill may be compared with: the newest branches and tags, and then the newest commits. */
export async function listRevisions({ folder }: { folder: string }): Promise<Revision[]> {
  const root = repositoryOver(folder);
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
