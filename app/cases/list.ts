import { dirname } from 'node:path';
import { summarize } from '../../evaluation/results/summarize';
import { type CaseAsTest, caseAsTest } from '../../reports/evaluation/case-as-test';
import type { Case, TriggerQuery } from '../../workspace/cases/case';
import { loadCasesAndFaults, loadTriggers } from '../../workspace/cases/load';
import { looseWarnings } from '../../workspace/cases/loose/checks';
import { findSkills } from '../../workspace/skills';
import { explain, messageOf, type Remedy } from '../../workspace/user-error';
import { resolveSkill, storedEvaluation } from '../evaluation/stored';

export interface SkillCases {
  /** Of SKILL.md. */
  path: string;
  cases: Case[];
  triggers: TriggerQuery[];
  /** Why a case file, or some of its cases, could not be read. */
  fault?: string;
  remedy?: Remedy;
  /** A warning for each check that a wrong answer passes. */
  looseChecks?: string[];
  /** How each case did in the evaluation that was asked for. */
  standings?: CaseAsTest[];
}

function casesOf(path: string): SkillCases {
  const listed: SkillCases = { path, cases: [], triggers: [] };
  try {
    const { cases, faults } = loadCasesAndFaults(dirname(path));
    listed.cases = cases;
    listed.looseChecks = looseWarnings(cases);
    listed.fault = faults || undefined;
    listed.triggers = loadTriggers(dirname(path));
    return listed;
  } catch (error) {
    // One skill's faulty or unreadable file must not hide the other skills' cases.
    return { ...listed, fault: messageOf(error), remedy: explain(error).remedy };
  }
}

function standingsOf(skillFile: string, id: string): CaseAsTest[] {
  const evaluation = storedEvaluation(resolveSkill(skillFile), id);
  const result = summarize(evaluation);
  return result.cases.map((each) => caseAsTest(each, result, evaluation.runs));
}

/** The cases of the skills at some paths. `results` is the id of an evaluation. */
export function listCases({ paths, results }: { paths: string[]; results?: string }): SkillCases[] {
  return findSkills(paths).files.map((path) => ({
    ...casesOf(path),
    standings: results ? standingsOf(path, results) : undefined,
  }));
}
