import { existsSync } from 'node:fs';
import { join, posix } from 'node:path';
import type { Conversation } from '../../../workspace/conversation';
import {
  commitFiles,
  committedFile,
  git,
  pathInRepository,
  resolveRevision,
  uncommittedFiles,
} from '../../../workspace/git';
import { t } from '../../../workspace/locale';
import { Refusal } from '../../../workspace/refusal';
import { shareEvents } from '../../ledger/file';
import { LESSONS_FOLDER, lessonAt } from '../files';
import { readLesson } from '../lesson';
import { lessonFindings } from '../lint';
import { takeIn } from './merge';
import { type Checkout, callRemote, checkoutOf, PROPOSAL_PREFIX } from './remote';

const LEDGER_FILES = ['.skillgauge/ledger.jsonl', '.skillgauge/.gitattributes'];
/** A colleague may push between our fetch and our push. */
const ATTEMPTS = 3;

export interface SyncResult {
  /** Short of `synced`, all is committed here and waits for the next sync. */
  state: 'synced' | 'offline' | 'not-pushed';
  /** Git's account of what stopped it. */
  cause?: string;
  committed: string[];
  received: string[];
  /** Left as they are, uncommitted. */
  heldBack: { path: string; reason: string }[];
  /** Our side of each lesson that both sides changed. */
  keptTwice: string[];
}

/** What is shared, as paths in the repository. */
interface Scope {
  ledger: string[];
  lessons: string;
  isLesson(path: string): boolean;
}

function scopeOf(repository: string, root: string): Scope {
  const base = pathInRepository(repository, root);
  const lessons = posix.join(base, LESSONS_FOLDER);
  const isLesson = (path: string): boolean => path.startsWith(`${lessons}/`) && /\.md$/i.test(path);
  return { ledger: LEDGER_FILES.map((file) => posix.join(base, file)), lessons, isLesson };
}

async function reasonToHold(repository: string, path: string): Promise<string | undefined> {
  if (!existsSync(join(repository, path))) return undefined;
  const lesson = lessonAt(join(repository, path));
  const secret = lessonFindings(lesson, t).find(({ rule }) => rule === 'lesson-secret');
  if (secret || lesson.status !== 'published' || lesson.reviewedBy) return secret?.message;
  const before = (await committedFile(repository, path))?.toString() ?? '';
  if (readLesson('', before).status === 'published') return undefined;
  return t(
    `It says "published", but nobody has reviewed it. Use \`lessons propose ${lesson.id}\`, or have a reviewer run \`lessons publish ${lesson.id}\`.`,
    `它标为“published”，但尚无人评审。请使用 \`lessons propose ${lesson.id}\`，或请评审者运行 \`lessons publish ${lesson.id}\`。`,
  );
}

async function commitOwn(repository: string, scope: Scope): Promise<Pick<SyncResult, 'committed' | 'heldBack'>> {
  const committed: string[] = [];
  const heldBack: SyncResult['heldBack'] = [];
  for (const path of scope.ledger) committed.push(...(await uncommittedFiles(repository, path)));
  for (const path of (await uncommittedFiles(repository, scope.lessons)).filter(scope.isLesson)) {
    const reason = await reasonToHold(repository, path);
    if (reason) heldBack.push({ path, reason });
    else committed.push(path);
  }
  if (committed.length > 0) await commitFiles(repository, committed, 'Share lessons and ledger entries');
  return { committed, heldBack };
}

async function filesIn(repository: string, args: string[]): Promise<string[]> {
  return [...new Set((await git(repository, [...args, '--name-only', '-z'])).split('\0').filter(Boolean))];
}

/** A push takes the whole branch, so the author's other commits go only with their yes. */
async function mayPush(
  { repository, branch, remote }: Checkout,
  scope: Scope,
  conversation: Conversation,
): Promise<boolean> {
  const outgoing = await filesIn(repository, ['log', '--format=', 'HEAD', '--not', `--remotes=${remote?.name}`]);
  const others = outgoing.filter((path) => !scope.isLesson(path) && !scope.ledger.includes(path));
  if (others.length === 0) return true;
  const answer = await conversation.ask({
    message: t(
      `Pushing ${branch} also sends your commits to other files.`,
      `推送 ${branch} 还会发送你对其他文件的提交。`,
    ),
    detail: others.slice(0, 10).join('\n'),
    choices: [{ id: 'yes', label: t('Push them too', '一并推送') }],
  });
  return answer === 'yes';
}

/** Proposals that were made offline, or changed since they were pushed. One that a reviewer has moved on is theirs. */
async function waitingProposals({ repository, remote }: Checkout): Promise<string[]> {
  const listed = await git(repository, ['for-each-ref', '--format=%(refname)', `refs/heads/${PROPOSAL_PREFIX}`]);
  const waiting: string[] = [];
  for (const ref of listed.split('\n').filter(Boolean)) {
    const subjects = await git(repository, ['log', '--format=%s', ref, '--not', `--remotes=${remote?.name}`]);
    if (subjects.split('\n').every((subject) => subject.startsWith('Propose a lesson: '))) waiting.push(ref);
  }
  return waiting;
}

/** Commits the lessons and the ledger, takes in the remote's, and pushes. It commits no other file, and forces nothing. */
export async function syncLessons(root: string, conversation: Conversation, yes: boolean): Promise<SyncResult> {
  const checkout = await checkoutOf(root);
  const { repository, remote } = checkout;
  if (!remote) {
    throw new Refusal(
      t(
        'This repository has no remote. Add one with `git remote add`.',
        '此仓库没有远程仓库。请用 `git remote add` 添加。',
      ),
    );
  }
  const scope = scopeOf(repository, root);
  shareEvents(root);
  const result = { ...(await commitOwn(repository, scope)), received: [] as string[], keptTwice: [] as string[] };
  const call = async (...args: string[]): Promise<string | undefined> =>
    (await callRemote(repository, ['git', ...args], conversation.signal)).failure;
  let cause: string | undefined;
  for (let attempt = 1; attempt <= ATTEMPTS; attempt++) {
    const known = await resolveRevision(repository, remote.ref);
    const offline = await call('fetch', '--quiet', remote.name);
    if (offline) return { state: 'offline', cause: offline, ...result };
    const [ours, theirs] = [await resolveRevision(repository, 'HEAD'), await resolveRevision(repository, remote.ref)];
    if (attempt > 1 && theirs === known) break;
    if (!ours) throw new Refusal(t('This branch has no commit yet.', '此分支还没有提交。'));
    if (theirs && (await git(repository, ['rev-list', '-1', `${ours}..${theirs}`]))) {
      result.keptTwice.push(...(await takeIn(repository, theirs, scope.isLesson)));
      result.received.push(...(await filesIn(repository, ['diff', ours, 'HEAD'])));
    }
    if (attempt === 1 && !yes && !(await mayPush(checkout, scope, conversation))) break;
    cause = await call('push', '--quiet', remote.name, `HEAD:refs/heads/${remote.branch}`);
    if (cause) continue;
    const proposals = await waitingProposals(checkout);
    cause = proposals.length > 0 ? await call('push', '--quiet', remote.name, ...proposals) : undefined;
    return { state: cause ? 'not-pushed' : 'synced', cause, ...result };
  }
  return { state: 'not-pushed', cause, ...result };
}
