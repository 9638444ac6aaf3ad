import { t } from '../../workspace/locale';
import type { RunnerIdentity } from '../runners/runner';
import type { Arm, EvaluationSetup, OutputFile, Run } from './evaluation';

export function outcomeName(outcome: Run['outcome']): string {
  return {
    passed: t('passed', '通过'),
    failed: t('failed', '未通过'),
    errored: t('error', '出错'),
    discarded: t('discarded', '已作废'),
    ungraded: t('not graded', '未评分'),
  }[outcome];
}

export function armNames(kind: EvaluationSetup['kind']): Record<Arm, string> {
  return {
    effect: { with: t('With the skill', '使用技能'), without: t('Without it', '不用技能') },
    edit: { with: t('New text', '新文本'), without: t('Old text', '旧文本') },
    change: { with: t('After the change', '更改后'), without: t('Before it', '更改前') },
    section: { with: t('With the section', '保留该节'), without: t('Without it', '去掉该节') },
    drill: { with: t('Drill', '演练'), without: '–' },
    line: { with: t('With the line', '保留该行'), without: t('Without it', '去掉该行') },
  }[kind];
}

export function runnerName({ name, model, detail }: RunnerIdentity): string {
  return [name, model, detail].filter(Boolean).join(' · ').replace(/\s+/g, ' ');
}

/** Why a file has no text. */
export function unreadableText({ unreadable }: Pick<OutputFile, 'unreadable'>): string {
  return {
    binary: t('It is a binary file of a kind that is not read.', '它是无法读取的二进制文件。'),
    'too-large': t('It is past the limits on what is read of a run.', '它超出了每次运行可读取内容的上限。'),
    damaged: t('It is damaged, locked, or not what its name says.', '它已损坏、已加密，或与扩展名不符。'),
    'no-text': t('It holds no text; it may be a scan.', '它不含文本，可能是扫描件。'),
    'unpacks-too-large': t('It unpacks to more than 50 MB.', '它解压后超过 50 MB。'),
    'too-costly': t('Reading it takes too much time or memory.', '读取它耗费的时间或内存过多。'),
  }[unreadable ?? 'binary'];
}

/** Why a run ended as it did, where its grades do not say. */
export function endText({ end, gradingError }: Pick<Run, 'end' | 'gradingError'>): string | undefined {
  if (end.kind === 'error') return end.message;
  if (end.kind === 'contaminated') {
    return t(
      `It read the skill or the answers some other way: ${end.evidence}`,
      `它通过其他途径读到了技能或答案：${end.evidence}`,
    );
  }
  if (end.kind === 'answered') return gradingError;
  return {
    time: t('The agent ran out of time.', '智能体超时。'),
    turns: t('The agent ran out of turns.', '智能体用完了轮数。'),
    output: t('The agent wrote more than the limit on output.', '智能体的输出超出上限。'),
  }[end.limit];
}
