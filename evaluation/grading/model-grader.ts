import type { Case } from '../../workspace/cases/case';
import { t } from '../../workspace/locale';
import { UserError } from '../../workspace/user-error';
import { ARMS, type Arm, type Run } from '../records/evaluation';
import type { KeptFiles } from '../records/kept-files';
import type { Adviser, Usage } from '../runners/runner';
import { totalUsage } from '../runners/usage';
import type { Budget } from '../running/budget';
import { withGrades } from './grade-run';
import { judgeAssertions } from './judging/assertions';
import { comparePair } from './judging/panel';

/** One failure may only mean that an output was too long, but this many in a row mean that the judge is down. */
const MAX_JUDGE_FAILURES = 3;

function unmeasured(run: Run, gradingError: string): Run {
  return { ...run, outcome: 'errored', gradingError };
}

/** Gives the grades that need a model. Where it cannot, the run is unmeasured and never failed. */
export class ModelGrader {
  private failures = 0;

  constructor(
    private readonly judge: Adviser,
    private readonly panelSize: number,
    private readonly budget: Budget,
    private readonly keptFiles: KeptFiles,
  ) {}

  async gradeAssertions(each: Case, run: Run, signal: AbortSignal): Promise<Run> {
    const answer = await this.ask(judgeAssertions(each, run, this.judge, signal, this.keptFiles), signal);
    const paid = { ...run, judgeUsage: totalUsage([run.judgeUsage, answer.usage]) };
    return 'error' in answer ? unmeasured(paid, answer.error) : withGrades(paid, [...run.grades, ...answer.grades]);
  }

  /** The winner passes and the loser fails. A tie passes both or fails both, and so moves no verdict. */
  async gradePair(each: Case, pair: Record<Arm, Run>, signal: AbortSignal): Promise<Run[]> {
    const runs = ARMS.map((arm) => pair[arm]);
    const isLost = ({ end }: Run): boolean => end.kind === 'error' || end.kind === 'contaminated';
    if (runs.some(isLost)) {
      const reason = t('The run that it is compared with measured nothing.', '与它配对的运行没有测得结果。');
      return runs.map((run) => (isLost(run) ? run : unmeasured(run, reason)));
    }
    const text = t('At least as good as the other arm, and acceptable', '不差于另一组，且可以接受');
    const answer = await this.ask(comparePair(each, pair, this.judge, this.panelSize, signal, this.keptFiles), signal);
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
      return withGrades(run, [{ by: 'panel', text, passed, evidence: said.join('\n') }]);
    });
  }

  private async ask<Answer extends { usage: Usage }>(
    question: Promise<Answer>,
    signal: AbortSignal,
  ): Promise<Answer | { error: string; usage: Usage }> {
    try {
      const answer = await question;
      this.failures = 0;
      this.budget.spend(answer.usage);
      return answer;
    } catch (error) {
      if (signal.aborted || !(error instanceof UserError)) throw error;
      const message = t(`The judge failed: ${error.message}`, `评审出错：${error.message}`);
      if (++this.failures >= MAX_JUDGE_FAILURES) throw new UserError(message);
      return { error: message, usage: {} };
    }
  }
}
