import { readdirSync, readFileSync, realpathSync } from 'node:fs';
import { dirname, resolve } from 'node:path';
import type { Plan } from '../../evaluation/planning/plan';
import { requireSkillSize } from '../../evaluation/planning/skill';
import { noEditor } from '../../improvement/advice/question';
import { improveEach, type Skipped } from '../../improvement/each-skill';
import type { Candidate } from '../../improvement/files/starting-point';
import { type LoopOutcome, outcomeOf } from '../../improvement/files/working-files';
import { improve, planImprovement, type Request } from '../../improvement/improve';
import { locateInRepository, requireRepository } from '../../improvement/repository';
import { weakestFirst } from '../../improvement/weakest-first';
import type { Conversation } from '../../workspace/conversation';
import { exactText } from '../../workspace/files/text-file';
import { t } from '../../workspace/locale';
import { isSkillFile, kindOf, skillFileAt } from '../../workspace/skills';
import { UserError } from '../../workspace/user-error';
import { openRunContext, type RunOptions, reopenRunContext } from '../evaluation/run-context';
import { loopsUnder } from './attempts';

export interface ImproveRequest extends RunOptions {
  /** A skill, or a folder of them. */
  path: string;
  /** The author's own new SKILL.md, or the folder of their whole new skill. */
  candidate?: string;
  /** Improve the description against trigger queries, instead of the body against cases. */
  description?: boolean;
  rounds?: number;
  fresh?: boolean;
  /** Outside a git repository, make one without asking. */
  init?: boolean;
}

/** `skipped` is present exactly when the path was a folder of skills. */
export interface Improvement {
  loops: LoopOutcome[];
  skipped?: Skipped[];
}

function readCandidate(path: string): Candidate {
  const isFolder = kindOf(path) === 'folder';
  const file = isFolder ? skillFileAt(path) : path;
  if (!kindOf(file)) throw new UserError(t(`${path} does not exist.`, `${path} 不存在。`));
  requireSkillSize(file);
  return {
    text: exactText(path, readFileSync(file)),
    folder: isFolder ? dirname(realpathSync.native(file)) : undefined,
  };
}

function loopOptions({ description, candidate, rounds, runs, yes, fresh }: ImproveRequest): Omit<Request, 'location'> {
  const own = candidate === undefined ? undefined : readCandidate(candidate);
  return { subject: description ? 'description' : 'skill', candidate: own, rounds, runs, attended: !yes, fresh };
}

const isLibrary = (path: string): boolean => kindOf(path) === 'folder' && !readdirSync(path).some(isSkillFile);

async function prepareOne(request: ImproveRequest, conversation: Conversation): Promise<Parameters<typeof improve>> {
  const [skillFile, options] = [skillFileAt(request.path), loopOptions(request)];
  await requireRepository(dirname(skillFile), request, conversation);
  const location = await locateInRepository(skillFile);
  return [{ ...options, location }, await openRunContext(request, dirname(location.skillFile), conversation)];
}

export async function improveSkills(request: ImproveRequest, conversation: Conversation): Promise<Improvement> {
  if (!isLibrary(request.path)) return { loops: [await improve(...(await prepareOne(request, conversation)))] };
  const folder = resolve(request.path);
  const skills = weakestFirst(folder);
  // This throws the usual error for a folder that is not one skill.
  if (skills.length === 0 || request.candidate !== undefined) skillFileAt(folder);
  await requireRepository(folder, request, conversation);
  const context = await openRunContext(request, folder, conversation);
  if (!context.judge) throw noEditor();
  return improveEach(skills, loopOptions(request), context);
}

/** The most that `improveSkills` would run for one skill. */
export async function planLoop(request: ImproveRequest, conversation: Conversation): Promise<Plan> {
  if (!isLibrary(request.path)) return planImprovement(...(await prepareOne({ ...request, plan: true }, conversation)));
  throw new UserError(
    t(
      'A plan is for one skill. Each skill of a library gets its own estimate in turn.',
      '计划只针对一个技能。技能库中的每个技能会依次给出估算。',
    ),
  );
}

/** Finishes the loop with this id, or else the last interrupted one. */
export async function resumeLoop(
  request: RunOptions & { path: string; id?: string },
  conversation: Conversation,
): Promise<Improvement> {
  const all = loopsUnder(request.path).filter(({ loop }) => !request.id || loop.id === request.id);
  const found = all.findLast(({ loop }) => !loop.finishedAt) ?? all.at(-1);
  if (!found) throw new UserError(t('There is no loop to resume. Start a new one.', '没有可继续的改进，请重新开始。'));
  const { loop, skillFile } = found;
  if (loop.finishedAt) {
    conversation.notice(t('Nothing is left to run. This is the last result.', '没有未完成的运行，以下是上次的结果。'));
    return { loops: [outcomeOf(loop, skillFile)] };
  }
  const { subject, runs } = loop;
  const context = await reopenRunContext({ runs, ...request }, loop, dirname(skillFile), conversation);
  const location = await locateInRepository(skillFile);
  return { loops: [await improve({ location, subject, resume: loop, attended: !request.yes }, context)] };
}
