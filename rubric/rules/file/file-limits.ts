import { MAX_BLOCK_NESTING, MAX_INLINE_NESTING, MAX_LINES, MAX_SKILL_BYTES } from '../../limits';
import { firstLineOf, positionsIn } from '../../lines';
import { tooDeepAt } from '../../nesting';
import type { FileContext, Rule } from '../../rule';
import { SOUND, withBody } from '../example';

const KILOBYTES = MAX_SKILL_BYTES / 1024;

function isOversized(text: string): boolean {
  // A UTF-16 unit takes one to three bytes.
  return (
    text.length > MAX_SKILL_BYTES ||
    (text.length * 3 > MAX_SKILL_BYTES && new TextEncoder().encode(text).length > MAX_SKILL_BYTES)
  );
}

export const fileLimits: Rule<FileContext> = {
  id: 'file-limits',
  severity: 'error',
  docs: {
    what: `The file is larger than ${KILOBYTES} KB or ${MAX_LINES} lines, or it nests quotes or lists more than ${MAX_BLOCK_NESTING} deep, or brackets or emphasis more than ${MAX_INLINE_NESTING}. Nothing else in it is checked.`,
    why: 'No real skill comes near these limits. Such a file is data or damage, and would fill the context of an agent that loaded it.',
    basis: 'judgement',
    bad: withBody(`${'>'.repeat(MAX_BLOCK_NESTING + 1)} Amounts are in cents.`),
    good: SOUND,
  },
  check({ skill: { text }, t }) {
    if (isOversized(text) || positionsIn(text)(text.length).line > MAX_LINES) {
      const message = t(
        `The file is larger than ${KILOBYTES} KB or ${MAX_LINES} lines, too much for an agent to load, and was not checked. Move the bulk to files in \`references/\`.`,
        `文件超过 ${KILOBYTES} KB 或 ${MAX_LINES} 行，智能体无法加载，因此未作检查。请把大部分内容移到 \`references/\` 中的文件里。`,
      );
      return [{ ...firstLineOf(text), message }];
    }
    const at = tooDeepAt(text);
    const message = t(
      `The text is nested too deeply here (the limit is ${MAX_BLOCK_NESTING} quotes or lists, or ${MAX_INLINE_NESTING} brackets or emphasis marks), so the file was not checked. Flatten it.`,
      `此处嵌套过深（上限为 ${MAX_BLOCK_NESTING} 层引用或列表、${MAX_INLINE_NESTING} 层括号或强调），因此未检查该文件。请减少嵌套。`,
    );
    return at === undefined ? [] : [{ start: at, end: at + 1, message }];
  },
};
