import { window } from 'vscode';
import type { PastEvaluation } from '../../app/evaluation/history';
import { read } from '../app/requests';
import { withoutIcons } from '../escaping';
import { localTime } from '../figures';
import { answered } from '../input';
import { t } from '../locale';
import { effectCaption } from './captions';
import type { SkillContext } from './tasks';

/** Newest first. */
export async function pastEvaluations({ context, skill }: SkillContext): Promise<PastEvaluation[]> {
  return (await read(context, 'listHistory', { skill: skill.file })).filter(({ shard }) => !shard);
}

export async function pickEvaluation(evaluations: PastEvaluation[], title: string): Promise<PastEvaluation> {
  const items = evaluations.map((evaluation) => {
    const { stale, startedAt, cases, runsPerCase, runner } = evaluation;
    const size = t(
      `Cases: ${cases.length} · runs of each in an arm: ${runsPerCase}`,
      `用例：${cases.length} · 每组每例运行：${runsPerCase}`,
    );
    return {
      label: effectCaption(evaluation, stale),
      description: localTime(startedAt),
      detail: withoutIcons(`${size} · ${runner.model ?? runner.detail ?? runner.name}`),
      evaluation,
    };
  });
  return answered(await window.showQuickPick(items, { title, matchOnDescription: true, matchOnDetail: true }))
    .evaluation;
}

/** The ids of two evaluations, the older first. The author picks those that are not given or plain. */
export async function pickPair(subject: SkillContext, givenId?: string): Promise<string[]> {
  const all = await pastEvaluations(subject);
  const { name } = subject.skill;
  if (all.length < 2)
    throw new Error(t(`It takes two evaluations of ${name} to compare.`, `需要 ${name} 的两次评估才能比较。`));
  if (all.length === 2) return all.map(({ id }) => id).reverse();
  const first = givenId ?? (await pickEvaluation(all, t('Compare which evaluation?', '比较哪一次评估？'))).id;
  const second = await pickEvaluation(
    all.filter(({ id }) => id !== first),
    t('Compare it with', '与哪一次比较'),
  );
  return all
    .map(({ id }) => id)
    .filter((id) => id === first || id === second.id)
    .reverse();
}
