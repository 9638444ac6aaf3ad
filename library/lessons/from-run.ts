import type { Evaluation, Run } from '../../evaluation/records/evaluation';
import type { Translate } from '../../rubric/language';
import { shellWord } from '../../workspace/shell-quoting';
import { codeBlock } from '../code-block';
import { withoutPrivate } from '../without-private';
import type { Draft } from './template';

const MAX_QUOTED = 600;

function quoted(text: string): string {
  const characters = [...withoutPrivate(text).trim()];
  const shown = characters.slice(0, MAX_QUOTED).join('') + (characters.length > MAX_QUOTED ? ' …' : '');
  return codeBlock(shown, 'text');
}

/** What went wrong in a run, for its author to add the fix to. The expected answer stays in the case. */
export function draftFromRun({ skill, cases }: Evaluation, run: Run, t: Translate): Draft {
  const prompt = cases.find(({ id }) => id === run.caseId)?.prompt ?? '';
  const call = run.transcript.filter((entry) => entry.type === 'tool').findLast(({ failed }) => failed);
  const ending =
    run.end.kind === 'exhausted'
      ? t(`The agent ran out of ${run.end.limit}.`, `智能体用尽了限额（${run.end.limit}）。`)
      : `${t('Its answer did not pass:', '它的回答未能通过：')}\n\n${quoted(run.answer)}`;
  const problem = [
    call && `${t('This call failed:', '这次调用失败了：')}\n\n${quoted(call.input)}\n\n${quoted(call.output)}`,
    `${t('The agent failed at this task:', '智能体未能完成此任务：')}\n\n${quoted(prompt)}`,
    ending,
  ];
  const folder = skill.path.replace(/\/?[^/]*$/, '') || '.';
  return {
    title: t(`${skill.name} fails case ${run.caseId}`, `${skill.name} 未通过用例 ${run.caseId}`),
    domain: skill.name,
    problem: problem.filter(Boolean).join('\n\n'),
    verification: `${t('The case passes:', '该用例通过：')}\n\n${quoted(`skillgauge eval ${shellWord(folder)} --case ${shellWord(run.caseId)}`)}`,
  };
}
