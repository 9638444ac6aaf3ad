import { window } from 'vscode';
import type { EvaluationRequest } from '../../app/evaluation/evaluate';
import type { Interrupted } from '../../app/evaluation/interrupted';
import { showWithRemedy } from '../app/remedies';
import { read, run, type TaskOptions } from '../app/requests';
import { localTime } from '../figures';
import { answered } from '../input';
import { t } from '../locale';
import { keyedEndpoints } from '../runners/api-key';
import { ensure } from './drafting';
import { measuring, runRequest, type SkillContext } from './tasks';

function offerToResume({ skill: { name, folder } }: SkillContext, id: string): void {
  const message = t(
    `The evaluation of ${name} has no verdict, because some runs failed to finish. Resume makes only those.`,
    `${name} 的评估没有结论，因为部分运行未能完成。“继续”只会补做这些运行。`,
  );
  void showWithRemedy('showWarningMessage', { message, remedy: { code: 'resume', id }, folder });
}

/** Returns the evaluation's id, as do the functions below. */
export async function runEvaluation(
  subject: SkillContext,
  request: EvaluationRequest,
  options?: TaskOptions,
): Promise<string> {
  const title = t(`Evaluating ${subject.skill.name}`, `正在评估 ${subject.skill.name}`);
  const { id, withheld } = (
    await run(subject.context, 'evaluate', request, { ...measuring(subject, title), ...options })
  ).result;
  if (withheld) offerToResume(subject, id);
  return id;
}

/** The stored evaluation knows its runner, and lacks only the keys. An endpoint's `detail` opens with its address. */
async function storedRequest({ context, skill }: SkillContext, id?: string): Promise<EvaluationRequest> {
  const { runner, judge } = (await read(context, 'storedReport', { skill: skill.file, id })).result;
  const [baseUrl, judgeAddress] = [runner, judge].map((each) =>
    each?.name === 'model' ? each.detail?.split(' ')[0] : undefined,
  );
  const keyed = await keyedEndpoints(context, {
    baseUrl,
    judgeBaseUrl: judgeAddress === baseUrl ? undefined : judgeAddress,
  });
  return { skill: skill.file, id, ...keyed };
}

export async function continueEvaluation(subject: SkillContext, id: string, how: 'resume' | 'more'): Promise<string> {
  return runEvaluation(subject, { ...(await storedRequest(subject, id)), [how]: true });
}

/** Grades a stored evaluation again, by default the newest. */
export async function regrade(subject: SkillContext, id?: string): Promise<string> {
  const title = t(`Grading ${subject.skill.name} again`, `正在为 ${subject.skill.name} 重新评分`);
  return (await run(subject.context, 'regradeStored', await storedRequest(subject, id), measuring(subject, title)))
    .result.id;
}

async function wantsToResume(
  { skill: { name } }: SkillContext,
  { startedAt, runner, savedRuns }: Interrupted,
): Promise<boolean> {
  const [resume, restart] = [t('Resume', '继续'), t('Start Over', '重新开始')];
  const when = localTime(startedAt);
  const message = t(`The evaluation of ${name} from ${when} did not finish.`, `${name} 在 ${when} 的评估没有完成。`);
  const detail = t(
    `Resume goes on with the runner that it began with: ${runner}.\nRuns that are saved and need not be paid for again: ${savedRuns}.\nStart Over uses the runner that is chosen now.`,
    `“继续”沿用开始时的运行器：${runner}。\n已保存、无需再次付费的运行：${savedRuns} 次。\n“重新开始”使用当前选择的运行器。`,
  );
  return answered(await window.showInformationMessage(message, { modal: true, detail }, resume, restart)) === resume;
}

export async function evaluate(subject: SkillContext): Promise<string> {
  await ensure(subject, 'cases');
  const last = await read(subject.context, 'findInterrupted', { skill: subject.skill.file });
  if (last && (await wantsToResume(subject, last))) return continueEvaluation(subject, last.id, 'resume');
  return runEvaluation(subject, await runRequest(subject));
}

/** A new evaluation with the one setting changed that kept a stored one from measuring the skill. */
export async function retry(subject: SkillContext, id: string): Promise<string> {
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
