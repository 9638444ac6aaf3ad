import { basename } from 'node:path';
import { git, resolveRevision } from '../../../workspace/git/git';
import { type Checkout, callRemote } from './remote';

const PREFIX = 'lessons/';
/** What has been pushed, so that a branch which the reviewer deleted is not pushed again. */
const PUSHED = 'refs/skillgauge/pushed/';

export const PROPOSAL_SUBJECT = 'Propose a lesson: ';

/** The branch for the lesson in a file. */
export function proposalBranch(path: string): string {
  return (
    PREFIX +
    basename(path)
      .replace(/\.md$/i, '')
      .normalize()
      .replace(/[^\p{L}\p{N}_]+/gu, '-')
  );
}

/** Whether a lesson is on its proposal's branch alone. A second commit that added it would make that branch conflict. */
export async function isUnderReview({ repository, remote }: Checkout, path: string): Promise<boolean> {
  const isIn = async (ref = 'HEAD'): Promise<boolean> => Boolean(await resolveRevision(repository, `${ref}:${path}`));
  return (await isIn(`refs/heads/${proposalBranch(path)}`)) && !(await isIn()) && !(await isIn(remote?.ref));
}

/** Proposals that were made offline, or changed since they were pushed. A branch with any other commit is not ours. */
export async function waitingProposals({ repository, remote }: Checkout): Promise<string[]> {
  const listed = await git(repository, ['for-each-ref', '--format=%(refname:lstrip=2)', `refs/heads/${PREFIX}`]);
  const sent = ['--not', `--remotes=${remote?.name}`, `--glob=${PUSHED}*`];
  const waiting: string[] = [];
  for (const branch of listed.split('\n').filter(Boolean)) {
    const subjects = await git(repository, ['log', '--format=%s', `refs/heads/${branch}`, ...sent]);
    if (subjects.split('\n').every((subject) => subject.startsWith(PROPOSAL_SUBJECT))) waiting.push(branch);
  }
  return waiting;
}

/** Pushes a proposal, and returns git's message if that fails. */
export async function pushProposal(
  { repository, remote }: Checkout,
  branch: string,
  signal: AbortSignal,
): Promise<string | undefined> {
  const ref = `refs/heads/${branch}`;
  const { failure } = await callRemote(repository, ['git', 'push', '--quiet', remote?.name ?? '', ref], signal);
  if (!failure) await git(repository, ['update-ref', PUSHED + branch, ref]);
  return failure;
}
