import { MAX_NESTING, MAX_SKILL_BYTES } from '../limits';
import { firstLineOf } from '../lines';
import { tooDeepAt } from '../nesting';
import type { FileContext, Rule } from '../rule';
import { SOUND, withBody } from './example';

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
    what: `The file is larger than ${KILOBYTES} KB, or nests quotes, lists, brackets or emphasis more than ${MAX_NESTING} deep. Nothing else in it is checked.`,
    why: 'No real skill comes near these limits. Such a file is data or damage, and would fill the context of an agent that loaded it.',
    basis: 'judgement',
    bad: withBody(`${'>'.repeat(MAX_NESTING + 1)} Amounts are in cents.`),
    good: SOUND,
  },
  check({ skill: { text }, t }) {
    if (isOversized(text)) {
      const message = t(
        `The file is larger than ${KILOBYTES} KB, too much for an agent to load, and was not checked. Move the bulk to files in \`references/\`.`,
        `文件超过 ${KILOBYTES} KB，智能体无法加载，因此未作检查。请把大部分内容移到 \`references/\` 中的文件里。`,
      );
      return [{ ...firstLineOf(text), message }];
    }
    const at = tooDeepAt(text);
    const message = t(
      `Quotes, lists, brackets or emphasis are nested more than ${MAX_NESTING} deep here, so the file was not checked. Flatten them.`,
      `此处的引用、列表、括号或强调嵌套超过 ${MAX_NESTING} 层，因此未检查该文件。请减少嵌套。`,
    );
    return at === undefined ? [] : [{ start: at, end: at + 1, message }];
  },
};
