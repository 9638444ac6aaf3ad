import type { Trace, TracedFailure, TracePlace } from '../../library/trace/trace';
import { plural } from '../../rubric/plural';
import { t } from '../../workspace/locale';

export function placeText({ path = 'SKILL.md', line }: TracePlace): string {
  return `${path}:${line}`;
}

/** What was read, and what was left out, a sentence each. */
export function scopeSentences({ skill, conversations, notLoaded, unobserved, skipped }: Trace): string[] {
  return [
    conversations > 0
      ? t(
          `${skill} was loaded in ${plural(conversations, 'conversation')}.`,
          `${skill} 在 ${conversations} 个会话中被加载。`,
        )
      : t(
          `No conversation shows ${skill} being loaded. Evaluate it, or give the logs of an agent that used it.`,
          `没有会话显示 ${skill} 被加载。请先评估它，或提供用过它的智能体的日志。`,
        ),
    notLoaded > 0 &&
      t(
        `Left out: ${plural(notLoaded, 'conversation')} that never loaded it.`,
        `未计入：${notLoaded} 个从未加载它的会话。`,
      ),
    unobserved > 0 &&
      t(
        `Left out: ${plural(unobserved, 'run')} whose runner does not show what the agent did.`,
        `未计入：${unobserved} 次运行，其运行器不显示智能体做了什么。`,
      ),
    skipped > 0 &&
      t(`Skipped: ${plural(skipped, 'torn or unknown record')}.`, `已跳过：${skipped} 条残缺或未知的记录。`),
  ].filter((sentence) => sentence !== false);
}

export function failureHeadline({ name, count, exitCode }: TracedFailure): string {
  const code = exitCode === undefined ? '' : t(`, with exit code ${exitCode}`, `，退出码为 ${exitCode}`);
  return t(`${name} failed in ${plural(count, 'conversation')}${code}`, `${name} 在 ${count} 个会话中失败${code}`);
}

export function cureLead({ recovered, count }: TracedFailure): string {
  return recovered > 0
    ? t(`It then worked in ${recovered} of ${count}, after:`, `其中 ${recovered}/${count} 随后成功，做法是：`)
    : t('No agent got it to work afterwards.', '之后没有智能体让它成功。');
}

export function answeredText(line: number): string {
  return t(`Line ${line} of SKILL.md says what to do about it.`, `SKILL.md 第 ${line} 行已说明如何处理。`);
}

export const lineHeader = (): string[] => t('Line|Command or file|Used|Failed', '行|命令或文件|使用|失败').split('|');
export const failuresTitle = (): string => t('Failures', '失败');
export const unopenedTitle = (): string => t('Reference files that nobody opened', '无人打开的参考文件');
export const unopenedHeader = (): string[] => t('File|Tokens', '文件|Token 数').split('|');
export const noLinesText = (): string =>
  t('The skill has no command or file whose use a log could show.', '该技能没有可从日志中看出使用情况的命令或文件。');
