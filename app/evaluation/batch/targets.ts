import { dirname } from 'node:path';
import { changeExperiment } from '../../../evaluation/planning/change';
import type { Experiment } from '../../../evaluation/planning/design';
import { skillName } from '../../../evaluation/planning/skill';
import { readSummary } from '../../../library/skill-summary';
import { settingsReader } from '../../../library/survey';
import type { BatchRow } from '../../../reports/evaluation/batch/rows';
import type { Case } from '../../../workspace/cases/case';
import { changedSkills } from '../../../workspace/git/changed-skills';
import { type EarlierSkill, withEarlierSkills } from '../../../workspace/git/earlier-skills';
import { isIgnored } from '../../../workspace/linting/options';
import { t } from '../../../workspace/locale';
import { findSkills, isOneSkill, noSkillIn, skillFileAt, skillOrTreeAt } from '../../../workspace/skills';
import { isExpected, UserError } from '../../../workspace/user-error';
import { chosenCases } from '../chosen-cases';
import { resolveSkill, type SkillLocation } from '../stored';

export interface SkillsRequest {
  /** Skills, any of their files, or trees of them. */
  paths: string[];
  /** Only the skills whose folders differ from this git revision. */
  changed?: string;
}

interface TargetsRequest extends SkillsRequest {
  against?: string;
  case?: string[];
}

/** A skill that there is something to run for. */
export interface Target {
  name: string;
  place: SkillLocation;
  experiment: Experiment;
  cases: Case[];
}

/** The SKILL.md files that a request means. A tree's are those that the settings do not ignore. */
async function listSkills({ paths, changed }: SkillsRequest): Promise<string[]> {
  const named = new Set(paths.filter(isOneSkill).map(skillFileAt));
  const { files, unreadable } = findSkills(paths.filter((path) => !isOneSkill(path)).map(skillOrTreeAt));
  const [fault] = unreadable;
  if (fault)
    throw new UserError(t(`${fault.path} cannot be read: ${fault.cause}`, `无法读取 ${fault.path}：${fault.cause}`));
  const settingsOf = settingsReader();
  const all = [...new Set([...named, ...files.filter((file) => !isIgnored(file, settingsOf(dirname(file))))])];
  if (changed !== undefined) return changedSkills(all, changed);
  if (all.length === 0) throw noSkillIn(paths);
  return all;
}

/** One skill that cannot be evaluated does not hold up the others. */
export function problemOf(error: unknown): string {
  if (isExpected(error)) return error.message;
  throw error;
}

function targetOf(file: string, request: TargetsRequest, earlier?: EarlierSkill): Target | BatchRow {
  const { name } = readSummary(file);
  try {
    const place = resolveSkill(file);
    const experiment = earlier ? changeExperiment(file, request.against ?? '', earlier) : { kind: 'effect' as const };
    if (!experiment) return { name, file, state: 'unchanged' };
    const cases = chosenCases(place, request.case);
    return cases.length > 0 ? { name: skillName(file), place, experiment, cases } : { name, file, state: 'no-cases' };
  } catch (error) {
    return { name, file, state: 'failed', problem: problemOf(error) };
  }
}

/** For each skill, what to run, or the row that says why nothing is. */
export async function findTargets(request: TargetsRequest): Promise<(Target | BatchRow)[]> {
  const files = await listSkills(request);
  if (request.against === undefined) return files.map((file) => targetOf(file, request));
  return withEarlierSkills(request.against, async (earlier) => {
    const found: (Target | BatchRow)[] = [];
    for (const file of files) found.push(targetOf(file, request, await earlier(file)));
    return found;
  });
}
