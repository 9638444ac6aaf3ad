import { existsSync, realpathSync } from 'node:fs';
import { dirname, join, posix } from 'node:path';
import { requirePortable, requireSkillSize } from '../../evaluation/planning/skill';
import { SKILL_FILE } from '../../rubric/model/markdown-files';
import { personalFiles } from '../../workspace/content/content-files';
import { gitIgnoreTest } from '../../workspace/content/git-ignore';
import { isPrivate } from '../../workspace/content/private-names';
import { readSkillFile, readSkillFiles, type SkillFiles } from '../../workspace/content/skill-files';
import { exactText } from '../../workspace/files/text-file';
import { committedFile, git, gitAsAuthor, resolveRevision, uncommittedFiles } from '../../workspace/git/git';
import { t } from '../../workspace/locale';
import { kindOf } from '../../workspace/skills';
import { sum } from '../../workspace/sum';
import { UserError } from '../../workspace/user-error';
import { bytesOf, textKey } from '../gate/objections';
import type { Loop } from '../record';
import type { SkillInRepository } from '../repository';
import { type Change, changesBetween, storedFile, textIn } from './changes';

/** The author's own candidate. Without a folder, the other files stay as they are. */
export interface Candidate {
  text: string;
  folder?: string;
}

export type StartingPoint = Pick<
  Loop,
  | 'base'
  | 'original'
  | 'uncommitted'
  | 'textBytes'
  | 'candidate'
  | 'candidateFiles'
  | 'isWorkingText'
  | 'alreadyInFiles'
> & {
  /** The uncommitted files that neither version has. */
  leftOut?: string[];
};

const [PLAIN_MODE, EXECUTABLE_MODE] = ['100644', '100755'];

/** Files that git ignores often hold keys, so they are neither stored nor committed, even where the runs get them. */
function storableFiles(folder: string): SkillFiles {
  requirePortable(folder);
  const files = readSkillFiles(folder);
  for (const path of personalFiles(folder).included) files.delete(path);
  return files;
}

/**
 * A candidate is mostly a copy of the author's folder, in a place where git ignores other files. What belongs to the
 * skill is decided by the author's folder, or a copied `.env` would be committed, and a tracked file deleted.
 */
function candidateFiles(folder: string, authorFolder: string, working: SkillFiles): SkillFiles {
  const [files, home] = [new Map(storableFiles(folder)), realpathSync.native(authorFolder)];
  const isIgnored = gitIgnoreTest(home);
  for (const path of files.keys()) {
    if (!working.has(path) && (kindOf(join(home, path)) === 'file' || isIgnored(join(home, path)))) files.delete(path);
  }
  for (const path of working.keys()) {
    if (!files.has(path) && kindOf(join(folder, path)) === 'file') files.set(path, readSkillFile(join(folder, path)));
  }
  return files;
}

/** HEAD, or an empty commit in a repository that has none yet. */
async function baseCommit(repository: string): Promise<string> {
  const head = await resolveRevision(repository, 'HEAD');
  if (head) return head;
  // A blank line is the empty tree. With no input at all, git would wait for some.
  const tree = await gitAsAuthor(repository, ['mktree', '--batch'], '\n');
  return gitAsAuthor(repository, ['commit-tree', '-m', 'Start', tree]);
}

/** The skill at a commit. Only the files that git says have changed are read from it. */
async function committedFiles(location: SkillInRepository, base: string, working: SkillFiles): Promise<SkillFiles> {
  const { repository, skillFile } = location;
  const folder = posix.dirname(location.path);
  const listing = await git(repository, ['ls-tree', '-r', '-z', base, '--', folder]);
  const modes = new Map(
    [...listing.matchAll(/(\d+) [^\t]+\t([^\0]+)/g)].map(([, mode, path = '']) => [posix.relative(folder, path), mode]),
  );
  // Git lists a linked folder or a submodule as one entry.
  const isTracked = (path: string): boolean => path !== '.' && (modes.has(path) || isTracked(posix.dirname(path)));
  const files = new Map([...working].filter(([path]) => isTracked(path)));
  for (const changed of await uncommittedFiles(repository, folder)) {
    const path = posix.relative(folder, changed);
    const isDeleted = !existsSync(join(dirname(skillFile), path)) && !path.split('/').some(isPrivate);
    const mode = modes.get(path);
    if (!(working.has(path) || isDeleted) || (mode !== PLAIN_MODE && mode !== EXECUTABLE_MODE)) continue;
    const content = await committedFile(repository, changed, base);
    if (content) files.set(path, { content, executable: process.platform !== 'win32' && mode === EXECUTABLE_MODE });
  }
  return files;
}

const besideSkillFile = (changes: Change[]): Change[] => changes.filter(({ path }) => path !== SKILL_FILE);

function textBytesOf(files: SkillFiles): number {
  return sum([...files.values()].map((file) => bytesOf(textIn(storedFile(file)))));
}

/**
 * A model starts from the files that the author sees. The author's own candidate is set against the last commit, since
 * the working files may be that very candidate, and against the working files where the skill has no commit.
 */
export async function startingPoint(location: SkillInRepository, candidate?: Candidate): Promise<StartingPoint> {
  const { repository, skillFile, path } = location;
  requireSkillSize(skillFile);
  const [base, working] = [await baseCommit(repository), storableFiles(dirname(skillFile))];
  const committed = await committedFiles(location, base, working);
  const start = candidate && committed.has(SKILL_FILE) ? committed : working;
  const original = exactText(skillFile, start.get(SKILL_FILE)?.content);
  const point = { base, original, uncommitted: changesBetween(committed, start), textBytes: textBytesOf(start) };
  if (!candidate) return { ...point, candidateFiles: [] };
  const proposed = candidate.folder ? candidateFiles(candidate.folder, dirname(skillFile), working) : start;
  const unlike = besideSkillFile(changesBetween(working, proposed)).map((change) => change.path);
  const hasWorkingText = textKey(candidate.text) === textKey(working.get(SKILL_FILE)?.content.toString() ?? '');
  const isWorkingText = hasWorkingText && (!candidate.folder || unlike.length === 0);
  if (isWorkingText && start === working) {
    throw new UserError(
      t(
        `${path} has never been committed, so there is no earlier version to compare your edit with. Evaluate the skill to see whether it helps, or commit it before your next edit.`,
        `${path} 从未提交过，没有可与你的修改比较的早期版本。可以评估该技能以了解它是否有帮助，或在下次修改之前先提交。`,
      ),
    );
  }
  const isInCandidate = (file: string): boolean =>
    file === SKILL_FILE ? hasWorkingText : Boolean(candidate.folder) && !unlike.includes(file);
  const edited = changesBetween(start, working).map((change) => change.path);
  return {
    ...point,
    candidate: candidate.text,
    candidateFiles: besideSkillFile(changesBetween(start, proposed)),
    isWorkingText,
    alreadyInFiles: edited.filter(isInCandidate),
    leftOut: edited.filter((file) => !isInCandidate(file)),
  };
}
