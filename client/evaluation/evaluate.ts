import { window } from 'vscode';
import type { EvaluationRequest } from '../../app/evaluation/evaluate';
import type { Result } from '../../evaluation/results/result';
import { read, run, type TaskOptions } from '../app/requests';
import { answered } from '../input';
import { t } from '../locale';
import { keyedEndpoints } from '../runners/api-key';
import { ensure } from './drafting';
import { pastEvaluations } from './history';
import { measuring, runRequest, type Subject } from './tasks';

/** Returns the evaluation's id, as do the functions below. */
export async function runEvaluation(
  subject: Subject,
  request: EvaluationRequest,
  options?: TaskOptions,
): Promise<string> {
  const title = t(`Evaluating ${subject.skill.name}`, `正在评估 ${subject.skill.name}`);
  return (await run(subject.context, 'evaluate', request, { ...measuring(subject, title), ...options })).result.id;
}

/** The stored evaluation knows its runner, and lacks only the keys. An endpoint's `detail` opens with its address. */
export async function continueEvaluation(subject: Subject, id: string, how: 'resume' | 'more'): Promise<string> {
  const { context, skill } = subject;
  const { runner, judge } = (await read(context, 'storedReport', { skill: skill.file, id })).result;
  const [baseUrl, judgeAddress] = [runner, judge].map((each) =>
    each?.name === 'model' ? each.detail?.split(' ')[0] : undefined,
  );
  const keyed = await keyedEndpoints(context, {
    baseUrl,
    judgeBaseUrl: judgeAddress === baseUrl ? undefined : judgeAddress,
  });
  return runEvaluation(subject, { skill: skill.file, id, [how]: true, ...keyed });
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

export async function evaluate(subject: Subject): Promise<string> {
  await ensure(subject, 'cases');
  const [last] = await pastEvaluations(subject);
  if (last?.withheld === 'unfinished' && !last.stale && (await wantsToResume(last)))
    return continueEvaluation(subject, last.id, 'resume');
  return runEvaluation(subject, await runRequest(subject));
}

/** A new evaluation with the one setting changed that kept a stored one from measuring the skill. */
export async function retry(subject: Subject, id: string): Promise<string> {
  const { result } = await read(subject.context, 'storedReport', { skill: subject.skill.file, id });
  const change = result.caveat?.retry;
  const isInPrompt = change?.option === 'skill-delivery' || result.runner.detail?.includes('skill-delivery=prompt');
  return runEvaluation(subject, {
    ...(await runRequest(subject)),
    against: result.against && result.label,
    timeout: change?.option === 'timeout' ? change.value : result.timeoutMs / 1000,
    maxTurns: change?.option === 'max-turns' ? change.value : result.maxTurns,
    skillDelivery: isInPrompt ? 'prompt' : undefined,
  });
}
