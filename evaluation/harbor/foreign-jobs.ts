import { hashOf } from '../../workspace/fingerprint';
import { t } from '../../workspace/locale';
import { UserError } from '../../workspace/user-error';
import { ARMS, type Arm, type CaseRecord } from '../records/evaluation';
import { skillGiven, type Trial, trajectoryOf } from './trial';

/** Stands for the hash of a skill whose content the jobs do not record. No skill has it. */
export const UNKNOWN_CONTENT = 'unknown';

/** The trials of one case in one arm. */
export interface TrialGroup {
  caseId: string;
  arm: Arm;
  trials: Trial[];
}

function caseOf(id: string, trials: Trial[]): CaseRecord {
  const checksums = (arm: Arm): Set<string> =>
    new Set(trials.flatMap((trial) => (trial.arm === arm && trial.task_checksum) || []));
  // The arms' checksums differ where the skill is built into the task.
  if (ARMS.some((arm) => checksums(arm).size > 1)) {
    throw new UserError(
      t(
        `The task ${id} changed between these trials. Merge the jobs of one version alone.`,
        `任务 ${id} 在这些试验之间发生了更改。请只合并同一版本的作业。`,
      ),
    );
  }
  const asked = trials.slice(0, 2).flatMap((trial) => trajectoryOf(trial).find(({ type }) => type === 'user') ?? []);
  return {
    id,
    prompt: asked[0]?.type === 'user' ? asked[0].text : id,
    origin: { file: trials[0]?.task_id?.path ?? id, line: 1 },
    hash: hashOf([id, ...ARMS.map((arm) => [...checksums(arm)])]),
    grading: 'checks',
    notGraded: [],
  };
}

/**
 * Trials of tasks that someone else wrote. Each task is a case. A trial has the skill where the user says so, or else
 * where Harbor's `--skill` gave it.
 */
export function foreignCases(all: Trial[], skillName: string): { cases: CaseRecord[]; groups: TrialGroup[] } {
  const trials = all.map((trial) => ({
    ...trial,
    arm: trial.arm ?? (skillGiven(trial, skillName) ? 'with' : 'without'),
  }));
  if (!ARMS.every((arm) => trials.some((trial) => trial.arm === arm))) {
    throw new UserError(
      t(
        `These trials are of no task exported from ${skillName}, and do not show some with it and some without it.`,
        `这些试验不是从 ${skillName} 导出的任务，也看不出哪些使用了该技能、哪些没有。`,
      ),
      { code: 'name-arms' },
    );
  }
  const ids = [...new Set(trials.map(({ task_name }) => task_name))].sort();
  const ofTask = (id: string): Trial[] => trials.filter(({ task_name }) => task_name === id);
  return {
    cases: ids.map((id) => caseOf(id, ofTask(id))),
    groups: ids.flatMap((caseId) =>
      ARMS.map((arm) => ({ caseId, arm, trials: ofTask(caseId).filter((trial) => trial.arm === arm) })),
    ),
  };
}
