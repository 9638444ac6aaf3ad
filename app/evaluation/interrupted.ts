import { dirname } from 'node:path';
import { projectPath } from '../../evaluation/planning/skill';
import type { EvaluationSetup } from '../../evaluation/records/evaluation';
import { isMeasured } from '../../evaluation/records/slots';
import { runnerName } from '../../evaluation/records/wording';
import { reasonToWithhold } from '../../evaluation/results/withholding';
import { isLocked } from '../../evaluation/store/lock';
import { stalenessTest } from '../../evaluation/store/staleness';
import { evaluationFolder, listEvaluations, loadEvaluation } from '../../evaluation/store/store';
import { projectRoot } from '../../workspace/project';
import { resolveSkill, type SkillRequest } from './stored';

/** An evaluation that a cancellation, a cap, a crash or a server's errors left without a verdict. */
export interface Interrupted {
  id: string;
  startedAt: string;
  runner: string;
  /** The runs that need not be paid for again. */
  savedRuns: number;
}

/** Returns a function that gives a skill's last evaluation, where resuming it would save work. It lists each store once. */
export function interruptedFinder(): (skillFile: string) => Interrupted | undefined {
  const byRoot = new Map<string, EvaluationSetup[]>();
  return (skillFile) => {
    const root = projectRoot(dirname(skillFile));
    const setups = byRoot.get(root) ?? listEvaluations(root).filter(({ kind, shard }) => kind === 'effect' && !shard);
    byRoot.set(root, setups);
    const path = setups.length > 0 && projectPath(skillFile);
    const last = setups.find(({ skill }) => skill.path === path);
    if (!last || last.runner.name === 'harbor' || isLocked(evaluationFolder(root, last.id))) return undefined;
    const evaluation = loadEvaluation(root, last.id);
    const savedRuns = evaluation.runs.filter((run) => isMeasured(run) && !run.reusedFrom).length;
    if (savedRuns === 0 || !reasonToWithhold(evaluation) || stalenessTest(skillFile)(last)) return undefined;
    return { id: last.id, startedAt: last.startedAt, runner: runnerName(last.runner), savedRuns };
  };
}

export function findInterrupted({ skill }: SkillRequest): Interrupted | null {
  return interruptedFinder()(resolveSkill(skill).skillFile) ?? null;
}
