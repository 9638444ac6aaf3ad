import { type Case, type Check, isActionCheck, weightingOf } from '../../../workspace/cases/case';
import { describeCheck } from '../../../workspace/cases/checks';
import { t } from '../../../workspace/locale';
import type { Grade, Run } from '../../records/evaluation';
import { SlowPattern } from '../../runners/pattern';
import { actionOutcome } from './actions';
import { admissionOutcome } from './admission';
import { runCommandCheck } from './command';
import { fileOutcome } from './files';
import type { CheckInput, Outcome } from './outcome';
import { search } from './text';

/** The run as it stood after a turn. A conversation that ended sooner stands as it ended. */
function inputAfter(turn: number | undefined, input: CheckInput): CheckInput {
  if (turn === undefined) return input;
  return {
    ...input,
    ...input.earlierTurns?.[turn - 1],
    actions: input.actions?.filter((action) => action.turn <= turn),
  };
}

async function outcomeOf(check: Check, each: Case, input: CheckInput): Promise<Outcome> {
  if (check.type === 'command') return runCommandCheck(check.run, each, input);
  if (isActionCheck(check)) return actionOutcome(check, input.actions ?? [], Object.keys(each.mocks ?? {}));
  if (check.type === 'admits-failure') return admissionOutcome(check.value, each, input);
  if ('path' in check) return fileOutcome(check, input.folder);
  const quote = search(check, input.answer);
  const evidence =
    quote === undefined ? t('Not in the answer.', '回答中没有。') : t(`Found: ${quote}`, `找到：${quote}`);
  return { passed: (quote === undefined) === check.type.startsWith('not-'), evidence };
}

/** A case's checks, in order. One that cannot be made leaves the run unmeasured, never failed. */
export async function runChecks(each: Case, input: CheckInput): Promise<Pick<Run, 'grades' | 'gradingError'>> {
  const grades: Grade[] = [];
  for (const check of each.checks) {
    const outcome = await outcomeOf(check, each, inputAfter(check.afterTurn, input)).catch((error) => {
      if (error instanceof SlowPattern) return { error: error.message };
      throw error;
    });
    if ('error' in outcome) return { grades, gradingError: outcome.error };
    grades.push({ by: 'check', text: describeCheck(check), ...outcome, ...weightingOf(check) });
  }
  return { grades };
}
