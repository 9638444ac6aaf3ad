import { dirname, isAbsolute, relative } from 'node:path';
import { foldCopies, type WithCopies } from '../../library/copies';
import { type Archived, archivedSkills } from '../../library/curation/archive';
import { draftsIn } from '../../library/distilling/drafts';
import { contentOf } from '../../library/duplicates';
import { readSummary } from '../../library/skill-summary';
import { type Standing, standingOf } from '../../library/status';
import { type Library, settingsReader, surveyLibrary, withScore } from '../../library/survey';
import { libraryPage } from '../../reports/library/page';
import { tuneCompilerFor } from '../../workspace/linting/compiler-settings';
import { lintOptionsFor } from '../../workspace/linting/options';
import { withForwardSlashes } from '../../workspace/snapshot';
import { type Interrupted, interruptedFinder } from '../evaluation/interrupted';
import { lintAll } from '../linting/lint-all';
import { type ScopeRequest, scopeOf } from './scope';

export interface ListRequest extends ScopeRequest {
  /** Whether the skills are linted for their scores. */
  score: boolean;
  spareCores?: number;
  /** Whether to look for evaluations that can be resumed. */
  interrupted?: boolean;
}

export type Draft = Standing & { name: string; file: string };

export type ListedSkill = WithCopies & { path: string; interrupted?: Interrupted };

export interface LibraryListing extends Library {
  skills: ListedSkill[];
  /** Distilled skills that have not been admitted. */
  drafts: Draft[];
  archived: Archived[];
}

/** A path from the working folder. A file outside it keeps its absolute path, unless every root was given as relative. */
export function libraryPath({ folder, roots, user }: ScopeRequest, file: string): string {
  const path = relative(folder, file);
  const mayBeAbsolute = user || roots.length === 0 || roots.some(isAbsolute);
  return withForwardSlashes(path.startsWith('..') && mayBeAbsolute ? file : path);
}

export async function listLibrary(request: ListRequest): Promise<LibraryListing> {
  tuneCompilerFor('batch');
  const scope = scopeOf(request);
  const library = surveyLibrary(scope);
  const settingsOf = settingsReader();
  const distinct = foldCopies(library.skills);
  const interruptedOf = request.interrupted ? interruptedFinder() : undefined;
  const jobs = distinct.map(({ file }) => ({
    file,
    options: lintOptionsFor(settingsOf(dirname(file))),
    cache: true,
  }));
  const reports = request.score ? await lintAll(jobs, { spareCores: request.spareCores }) : undefined;
  const skills = distinct.map((skill) => {
    const report = reports?.get(skill.file);
    const { name, ...rest } = report ? withScore(skill, report) : skill;
    return { name, path: libraryPath(request, skill.file), ...rest, interrupted: interruptedOf?.(skill.file) };
  });
  const drafts = draftsIn(scope.roots)
    .map((file) => ({ name: readSummary(file).name, file, ...standingOf(file) }))
    .filter(
      (draft) => !skills.some(({ name, file }) => name === draft.name && contentOf(file) === contentOf(draft.file)),
    );
  return { ...library, skills, drafts, archived: archivedSkills(scope) };
}

export async function renderLibrary(request: ListRequest): Promise<string> {
  return libraryPage(await listLibrary(request), (file) => libraryPath(request, file));
}
