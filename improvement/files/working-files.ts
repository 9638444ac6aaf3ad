import { existsSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { diff3Merge } from 'node-diff3';
import { isSame } from '../../evaluation/planning/matching';
import { lineEndOf } from '../../rubric/lines';
import { readSkillFile } from '../../workspace/content/skill-files';
import { t } from '../../workspace/locale';
import { UserError } from '../../workspace/user-error';
import { candidateKey } from '../gate/objections';
import { loopFolder } from '../history';
import { isWorthTaking, keptEdit, type Loop, workingEdit } from '../record';
import type { SkillInRepository } from '../repository';
import { type Change, changesOf, reversed, type StoredFile, storedFile } from './changes';
import { writeChange } from './write-change';

/** Whether the author's files hold what a loop offers. `diverged` where the same lines were edited since. */
export type Presence = 'present' | 'absent' | 'diverged';
export type LoopOutcome = Loop & { presence?: Presence };

const BOM = /^\uFEFF/;
const linesOf = ({ content }: StoredFile): string[] => content.replace(BOM, '').split(/\r?\n/);

/** Whether a loop has only the edit that was in the author's files to offer, and no kept version that differs from it. */
export function offersOwnEdit(loop: Loop): boolean {
  const own = workingEdit(loop);
  return own !== undefined && (!isWorthTaking(loop) || candidateKey(keptEdit(loop)) === candidateKey(own));
}

/** What can be put in the author's files or taken out: the author's own edit, or what the loop kept beyond it. */
function changesOnOffer(loop: Loop): Change[] {
  const [own, kept] = [workingEdit(loop), keptEdit(loop)];
  if (!own) {
    // Undo must not take out uncommitted work that Apply did not bring.
    const theirs = loop.alreadyInFiles ?? [];
    const copied = changesOf({ current: loop.original, candidate: loop.candidate ?? '', files: loop.candidateFiles });
    const isTheirs = (change: Change): boolean =>
      theirs.includes(change.path) && copied.some((each) => isSame(each, change));
    return isWorthTaking(loop) ? changesOf(kept).filter((change) => !isTheirs(change)) : [];
  }
  if (offersOwnEdit(loop)) return changesOf(own);
  const files = kept.files.map((change) => ({
    ...change,
    before: (own.files.find(({ path }) => path === change.path) ?? { after: change.before }).after,
  }));
  return changesOf({ current: own.candidate, candidate: kept.candidate, files });
}

/** The file with both the author's later edits and the change, or `undefined` where they touch the same lines. */
function mergedContent(now: StoredFile, before: StoredFile, after: StoredFile): string | undefined {
  if (now.content === before.content || now.content === after.content) return after.content;
  if ([now, before, after].some(({ encoding }) => encoding !== 'utf8')) return undefined;
  const regions = diff3Merge(linesOf(now), linesOf(before), linesOf(after));
  if (regions.some(({ conflict }) => conflict)) return undefined;
  const lines = regions.flatMap(({ ok = [] }) => ok);
  if (lines.join('\n') === linesOf(now).join('\n')) return now.content;
  return (BOM.exec(now.content)?.[0] ?? '') + lines.join(lineEndOf(now.content));
}

/** What is left to do of a change, on the file as it is now. */
function remainderOf(folder: string, { path, before, after }: Change): Change[] | 'conflict' {
  const file = join(folder, path);
  const now = existsSync(file) ? storedFile(readSkillFile(file)) : undefined;
  if (!now || !before || !after) {
    const isAs = (other: StoredFile | undefined): boolean =>
      (now && linesOf(now).join('\n')) === (other && linesOf(other).join('\n'));
    if (isAs(after)) return [];
    return isAs(before) ? [{ path, before: now, after }] : 'conflict';
  }
  const content = mergedContent(now, before, after);
  if (content === undefined) return 'conflict';
  const { executable } = before.executable === after.executable ? now : after;
  if (content === now.content && executable === now.executable) return [];
  return [{ path, before: now, after: { ...after, content, executable } }];
}

export function outcomeOf(loop: Loop, skillFile: string): LoopOutcome {
  const left = changesOnOffer(loop).map((change) => remainderOf(dirname(skillFile), change));
  if (left.length === 0) return loop;
  if (left.includes('conflict')) return { ...loop, presence: 'diverged' };
  return { ...loop, presence: left.flat().length === 0 ? 'present' : 'absent' };
}

/** Puts what a loop offers in the author's files, or takes it out. Where any file would lose an edit, none is written. */
export function changeWorkingFiles(
  { root, skillFile }: Pick<SkillInRepository, 'root' | 'skillFile'>,
  loop: Loop,
  direction: 'apply' | 'undo',
): void {
  const folder = dirname(skillFile);
  const changes = direction === 'undo' ? reversed(changesOnOffer(loop)) : changesOnOffer(loop);
  const left = changes.map((change) => remainderOf(folder, change));
  const clashing = changes.filter((_, index) => left[index] === 'conflict').map(({ path }) => path);
  if (clashing.length === 0) {
    for (const change of left.flat()) if (change !== 'conflict') writeChange(folder, change);
    return;
  }
  const copies = join(loopFolder(root, loop), direction === 'undo' ? 'before' : 'after');
  for (const change of changes) writeChange(copies, change);
  throw new UserError(
    t(
      `You have since edited the same lines of ${clashing.join(', ')}, so no file was changed. Take that edit back and try again, or copy what you want from ${copies}.`,
      `你之后又修改了 ${clashing.join(', ')} 中相同的行，因此没有改动任何文件。请撤销该修改后重试，或从 ${copies} 复制所需内容。`,
    ),
  );
}
