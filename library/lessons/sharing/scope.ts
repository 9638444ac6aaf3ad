import { posix } from 'node:path';
import { git, pathInRepository, resolveRevision } from '../../../workspace/git/git';
import { LESSONS_FOLDER } from '../files';
import type { Checkout } from './remote';

const LEDGER_FILES = ['.skillgauge/ledger.jsonl', '.skillgauge/.gitattributes'];

/** What is shared, as paths in the repository. */
export interface Scope {
  ledger: string[];
  lessons: string;
  isLesson(path: string): boolean;
  isShared(path: string): boolean;
}

export function scopeOf({ repository, root }: Checkout): Scope {
  const base = pathInRepository(repository, root);
  const [lessons, ledger] = [posix.join(base, LESSONS_FOLDER), LEDGER_FILES.map((file) => posix.join(base, file))];
  const isLesson = (path: string): boolean => path.startsWith(`${lessons}/`) && /\.md$/i.test(path);
  return { ledger, lessons, isLesson, isShared: (path) => isLesson(path) || ledger.includes(path) };
}

export async function filesIn(repository: string, args: string[]): Promise<string[]> {
  return [...new Set((await git(repository, [...args, '--name-only', '-z'])).split('\0').filter(Boolean))];
}

/** The files in the commits that a push would add to the remote's branch. */
export async function outgoingFiles({ repository, remote }: Checkout): Promise<string[]> {
  const theirs = (remote && (await resolveRevision(repository, remote.ref))) || `--remotes=${remote?.name}`;
  return filesIn(repository, ['log', '--format=', 'HEAD', '--not', theirs]);
}
