import { loadProblem } from '../../hosts/consequence';
import { firstLineOf } from '../../lines';
import type { Rule } from '../../rule';
import { replacing } from '../../text-edits';
import { SOUND } from '../example';

export const frontmatterByteOrderMark: Rule = {
  id: 'frontmatter-byte-order-mark',
  severity: 'error',
  loss: { dimension: 'frontmatter', points: 2 },
  docs: {
    what: 'The file starts with a byte-order mark, which some Windows editors add and no editor shows.',
    why: 'Codex then finds no frontmatter on the first line, and leaves the skill out.',
    basis: 'host',
    bad: { text: `\uFEFF${SOUND.text}` },
    good: SOUND,
  },
  check(context) {
    const { skill, t } = context;
    if (!skill.text.startsWith('\uFEFF')) return [];
    const what = t('The file starts with an invisible byte-order mark', '文件以不可见的字节顺序标记（BOM）开头');
    const wayOut = t('Save it as UTF-8 without BOM.', '请保存为不带 BOM 的 UTF-8。');
    return [
      {
        start: 0,
        end: firstLineOf(skill.text).end,
        ...loadProblem('byte-order-mark', context, what, wayOut),
        fixes: () => [replacing({ start: 0, end: 1 }, '', t('Remove the byte-order mark', '删除字节顺序标记'), true)],
      },
    ];
  },
};
