import { realpathSync } from 'node:fs';
import { basename, dirname } from 'node:path';
import type { Conversation } from '../workspace/conversation';
import { git, gitAsAuthor, pathInRepository, repositoryRoot } from '../workspace/git/git';
import { t } from '../workspace/locale';
import { projectRoot } from '../workspace/project';
import { UserError } from '../workspace/user-error';

/** Where a skill lies in the author's checkout. */
export interface SkillInRepository {
  skillFile: string;
  /** The project, which stores the history and the runs. */
  root: string;
  repository: string;
  /** The path of SKILL.md in the repository, as git writes it. */
  path: string;
}

function notInRepository(folder: string): string {
  return t(
    `${folder} is not in a git repository, and every kept change is a commit on a branch.`,
    `${folder} 不在 git 仓库中，而每个保留的改动都是分支上的一次提交。`,
  );
}

async function offerRepository(home: string, folder: string, conversation: Conversation): Promise<boolean> {
  const answer = await conversation.ask({
    message: notInRepository(folder),
    detail: t(
      `Make one in ${home}, and commit the files of ${folder} as they are?`,
      `要在 ${home} 新建仓库，并按现状提交 ${folder} 中的文件吗？`,
    ),
    choices: [{ id: 'make', label: t('Make a Repository', '新建仓库') }],
  });
  return answer === 'make';
}

/** Makes sure that a folder is in a git repository. With `init`, one is created without asking. */
export async function requireRepository(
  given: string,
  { init, yes, plan }: { init?: boolean; yes?: boolean; plan?: boolean },
  conversation: Conversation,
): Promise<void> {
  const folder = realpathSync.native(given);
  if (await repositoryRoot(folder)) return;
  const home = projectRoot(folder);
  const advice = `${notInRepository(folder)} ${t('Run git init and commit it.', '请运行 git init 并提交。')}`;
  if (plan) throw new UserError(advice + t(' A plan makes nothing.', '计划不会创建任何内容。'));
  // Agreeing to the cost beforehand is no consent to make a repository.
  if (!init && (yes || !conversation.attended || !(await offerRepository(home, folder, conversation))))
    throw new UserError(advice, { code: 'make-repository' });
  await git(home, ['init', '--quiet']);
  await git(folder, ['add', '--', '.']);
  await gitAsAuthor(home, ['commit', '--quiet', '--message', `Add ${basename(folder)}`]);
}

/** Follows links, so that a linked skill is improved in the repository that really holds it. */
export async function locateInRepository(given: string): Promise<SkillInRepository> {
  const skillFile = realpathSync.native(given);
  const repository = await repositoryRoot(dirname(skillFile));
  if (!repository) throw new UserError(notInRepository(dirname(skillFile)));
  const root = projectRoot(dirname(skillFile));
  return { skillFile, root, repository, path: pathInRepository(repository, skillFile) };
}
