import type { Case } from '../../workspace/cases/case';
import { t } from '../../workspace/locale';
import { UserError } from '../../workspace/user-error';
import type { Adviser, Usage } from '../runners/runner';
import { totalUsage } from '../runners/usage';
import type { Budget } from '../running/budget';
import { ARMS, type Arm, type CaseRecord, type Grade, type Run } from '../store/record';
import { judgeAssertions } from './judging/assertions';
import { comparePair } from './judging/panel';

/** One output may be too long for a judge; this many refusals in a row mean that it is gone. */
const MOST_REFUSALS = 3;

/** A run passes when every grade does. */
export function graded(run: Run, grades: Grade[]): Run {
  const passed = run.end.kind === 'answered' && grades.every((grade) => grade.passed);
  return { ...run, grades, outcome: passed ? 'passed' : 'failed' };
}

/** The run with the outcome that needs no judge. */
export function withOutcome(run: Run, grading: CaseRecord['grading']): Run {
  if (run.end.kind === 'contaminated') return { ...run, outcome: 'discarded' };
  if (run.end.kind === 'error' || run.gradingError) return { ...run, outcome: 'errored' };
  const needsJudge = grading === 'panel' || (grading === 'judge' && run.end.kind === 'answered');
  return needsJudge ? { ...run, outcome: 'ungraded' } : graded(run, run.grades);
}

function unmeasured(run: Run, gradingError: string): Run {
  return { ...run, outcome: 'errored', gradingError };
}

/** Gives the grades that need a model. Where it cannot, the run is unmeasured and never failed. */
export class Grader {
  private refusals = 0;

  constructor(
    private readonly judge: Adviser,
    private readonly panelSize: number,
    private readonly budget: Budget,
  ) {}

  async alone(each: Case, run: Run, signal: AbortSignal): Promise<Run> {
    const answer = await this.consult(judgeAssertions(each, run, this.judge, signal), signal);
    const paid = { ...run, judgeUsage: totalUsage([run.judgeUsage, answer.usage]) };
    return 'error' in answer ? unmeasured(paid, answer.error) : graded(paid, [...run.grades, ...answer.grades]);
  }

  /** The winner passes and the loser fails. A tie passes both or fails both, and so moves no verdict. */
  async inPair(each: Case, pair: Record<Arm, Run>, signal: AbortSignal): Promise<Run[]> {
    const runs = ARMS.map((arm) => pair[arm]);
    const isLost = ({ end }: Run): boolean => end.kind === 'error' || end.kind === 'contaminated';
    if (runs.some(isLost)) {
      const reason = t('The run that it is compared with measured nothing.', '与它配对的运行没有测得结果。');
      return runs.map((run) => (isLost(run) ? run : unmeasured(run, reason)));
    }
    const text = t('At least as good as the other arm, and acceptable', '不差于另一组，且可以接受');
    const answer = await this.consult(comparePair(each, pair, this.judge, this.panelSize, signal), signal);
    pair.with.judgeUsage = totalUsage([pair.with.judgeUsage, answer.usage]);
    if (!('votes' in answer) || answer.error) return runs.map((run) => unmeasured(run, answer.error ?? ''));
    const { winner, bothFail, votes } = answer;
    return runs.map((run) => {
      const names = {
        [run.arm]: t('This one', '本次'),
        both: t('Both', '两者都好'),
        neither: t('Neither', '两者都不好'),
      };
      const said = votes.map(({ choice, evidence }) => `${names[choice] ?? t('The other', '另一次')}: ${evidence}`);
      const passed = winner ? winner === run.arm : !bothFail;
      return graded(run, [{ by: 'panel', text, passed, evidence: said.join('\n') }]);
    });
  }

  private async consult<Answer extends { usage: Usage }>(
    question: Promise<Answer>,
    signal: AbortSignal,
  ): Promise<Answer | { error: string; usage: Usage }> {
    try {
      const answer = await question;
      this.refusals = 0;
      this.budget.spend(answer.usage);
      return answer;
    } catch (error) {
      if (signal.aborted || !(error instanceof UserError)) throw error;
      const message = t(`The judge failed: ${error.message}`, `评审出错：${error.message}`);
      if (++this.refusals >= MOST_REFUSALS) throw new UserError(message);
      return { error: message, usage: {} };
    }
  }
}
