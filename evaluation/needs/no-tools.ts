import { scriptStepsOf } from '../../rubric/model/steps';
import { parseSkill } from '../../rubric/parsed-skill';
import { t } from '../../workspace/locale';
import { snapshotOf } from '../../workspace/snapshot';
import type { Run } from '../records/evaluation';
import type { RunnerIdentity } from '../runners/runner';

/** Unless the user asked for it, the skill goes into the prompt only for a model that cannot call tools. */
function hadNoTools({ delivery }: Run, { detail = '' }: RunnerIdentity): boolean {
  return delivery === 'in-prompt' && !detail.includes('skill-delivery=');
}

/** A model with no tools cannot start the skill's script, and leaves no failed call that would show it. */
export function unmeasuredIfNoTools(run: Run, runner: RunnerIdentity, skillFile: string): Run {
  if (run.outcome !== 'failed' || !hadNoTools(run, runner)) return run;
  const script = scriptStepsOf(parseSkill(snapshotOf(skillFile))).find(({ ordered }) => ordered)?.script;
  if (!script) return run;
  const message = t(
    `The model cannot call tools, so it could not run ${script}. Choose a model that can.`,
    `该模型不能调用工具，因此无法运行 ${script}。请改用能调用工具的模型。`,
  );
  return { ...run, outcome: 'errored', end: { kind: 'error', message, fatal: false }, grades: [] };
}
