import { window } from 'vscode';
import type { Result } from '../../evaluation/results/result';
import type { RunnerIdentity } from '../../evaluation/runners/runner';
import { type CliCall, runCliJson } from '../cli-task';
import { answered } from '../input';
import { t } from '../locale';
import { keyedEndpoints } from '../runners/api-key';
import { runnerArgs } from '../runners/choice';
import { ensure } from './drafting';
import { pastEvaluations } from './history';
import { callOn, measuring, reading, type Subject } from './tasks';

type Watcher = Pick<CliCall, 'token' | 'onProgress'>;

function runEval(subject: Subject, args: string[], watcher: Watcher = {}): Promise<Result> {
  const title = t(`Evaluating ${subject.skill.name}`, `正在评估 ${subject.skill.name}`);
  return runCliJson<Result>(subject.context, { ...callOn(subject, 'eval', ...args), title, ...watcher });
}

/** The stored evaluation knows its runner, and lacks only the keys. An endpoint's `detail` opens with its address. */
async function takeUp(subject: Subject, { id, runner, judge }: Result, flag: '--resume' | '--more'): Promise<Result> {
  const address = (identity?: RunnerIdentity): string | undefined =>
    identity?.name === 'model' ? identity.detail?.split(' ')[0] : undefined;
  const ownJudge = address(judge) === address(runner) ? undefined : address(judge);
  return runEval(subject, [
    flag,
    `--id=${id}`,
    ...Object.entries(
      await keyedEndpoints(subject.context, { baseUrl: address(runner), judgeBaseUrl: ownJudge }),
    ).flatMap(([name, url]) => [name === 'baseUrl' ? '--base-url' : '--judge-base-url', url]),
  ]);
}

export function goOn(subject: Subject, id: string, flag: '--resume' | '--more'): Promise<Result> {
  return measuring(subject, async () =>
    takeUp(subject, await runCliJson(subject.context, reading(subject, 'report', `--id=${id}`)), flag),
  );
}

async function wantsToResume({ with: tried, without }: Result): Promise<boolean> {
  const made = tried.passed + tried.failed + without.passed + without.failed;
  if (made === 0) return false;
  const [resume, restart] = [t('Resume', '继续'), t('Start Over', '重新开始')];
  const detail = t(
    `Runs that are saved and need not be paid for again: ${made}.`,
    `已保存、无需再次付费的运行：${made} 次。`,
  );
  const message = t('The last evaluation of this skill did not finish.', '该技能的上一次评估没有完成。');
  return answered(await window.showInformationMessage(message, { modal: true, detail }, resume, restart)) === resume;
}

export function evaluate(subject: Subject): Promise<Result> {
  return measuring(subject, async () => {
    const [[last]] = await Promise.all([pastEvaluations(subject), ensure(subject, 'cases')]);
    if (last?.withheld === 'unfinished' && !last.stale && (await wantsToResume(last)))
      return takeUp(subject, last, '--resume');
    return runEval(subject, await runnerArgs(subject.context, subject.skill.folder));
  });
}

/** A new evaluation with the one setting changed that kept a stored one from measuring the skill. */
export function retry(subject: Subject, id: string): Promise<Result> {
  return measuring(subject, async () => {
    const { context, skill } = subject;
    const stored = await runCliJson<Result>(context, reading(subject, 'report', `--id=${id}`));
    const change = stored.caveat?.retry;
    const options = {
      timeout: stored.timeoutMs / 1000,
      'max-turns': stored.maxTurns,
      ...(stored.runner.detail?.includes('skill-delivery=prompt') && { 'skill-delivery': 'prompt' }),
      ...(change && { [change.option]: change.value }),
    };
    const flags = Object.entries(options).map(([option, value]) => `--${option}=${value}`);
    return runEval(subject, [...flags, ...(await runnerArgs(context, skill.folder))]);
  });
}

/** With no ids, all cases. */
export function evaluateCases(subject: Subject, ids: string[], watcher: Watcher): Promise<Result> {
  return measuring(subject, async () => {
    const runner = await runnerArgs(subject.context, subject.skill.folder);
    return runEval(subject, [...ids.map((id) => `--case=${id}`), ...runner], watcher);
  });
}
