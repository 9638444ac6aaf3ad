import type { Trace, TracedFailure, TracePlace } from '../../library/trace/trace';
import { plural } from '../../rubric/plural';
import { t } from '../../workspace/locale';

export function placeText({ path = 'SKILL.md', line }: TracePlace): string {
  return `${path}:${line}`;
}

export function partlyObservedText(runs: number): string {
  return t(
    `In ${plural(runs, 'run')}, only the calls to mocks could be seen: no other command, no file that was read, and not whether the skill was.`,
    `有 ${runs} 次运行只能看到对模拟程序的调用：看不到其他命令、读取的文件，也看不到技能是否被读取。`,
  );
}

/** What was read, and what was left out, a sentence each. */
export function scopeSentences(trace: Trace): string[] {
  const { skill, conversations, notLoaded, partlyObserved, unobserved, skipped } = trace;
  const loaded = t(
    `${skill} was loaded in ${plural(conversations, 'conversation')}.`,
    `${skill} 在 ${conversations} 个会话中被加载。`,
  );
  const offered = t(
    `The agent had ${skill} in ${plural(conversations, 'conversation')}.`,
    `智能体在 ${conversations} 个会话中拥有 ${skill}。`,
  );
  return [
    conversations > 0 && (partlyObserved > 0 ? offered : loaded),
    conversations + unobserved === 0 &&
      t(
        `No conversation shows ${skill} being loaded. Evaluate it, or give the logs of an agent that used it.`,
        `没有会话显示 ${skill} 被加载。请先评估它，或提供用过它的智能体的日志。`,
      ),
    partlyObserved > 0 && partlyObservedText(partlyObserved),
    notLoaded > 0 &&
      t(
        `Left out: ${plural(notLoaded, 'conversation')} that never loaded it.`,
        `未计入：${notLoaded} 个从未加载它的会话。`,
      ),
    unobserved > 0 &&
      t(
        `Left out: ${plural(unobserved, 'run')} whose runner does not show what the agent did. Give the agent's own logs, or mock a program or script in a case to see its calls.`,
        `未计入：${unobserved} 次运行，其运行器不显示智能体做了什么。请提供智能体自己的日志，或在用例中模拟某个程序或脚本以看到对它的调用。`,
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
  t('The skill has no command or file whose use could be seen.', '该技能没有可看出使用情况的命令或文件。');
