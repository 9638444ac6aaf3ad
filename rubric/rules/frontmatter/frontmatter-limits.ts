import { isOversized } from '../../frontmatter/frontmatter';
import { MAX_ALIAS_USES, MAX_FRONTMATTER_CHARACTERS } from '../../limits';
import type { FileContext, Rule } from '../../rule';
import { DESCRIPTION, NAME, SOUND, withFrontmatter } from '../example';

const tenTimes = (item: string): string => `[${Array(10).fill(item).join(', ')}]`;

export const frontmatterLimits: Rule<FileContext> = {
  id: 'frontmatter-limits',
  severity: 'error',
  docs: {
    what: `The frontmatter is longer than ${MAX_FRONTMATTER_CHARACTERS} characters, or its YAML aliases expand more than ${MAX_ALIAS_USES} times. Nothing else in the file is checked.`,
    why: 'Aliases of aliases grow to gigabytes from a few lines, and can hang whatever reads them.',
    basis: 'judgement',
    bad: withFrontmatter(
      NAME,
      DESCRIPTION,
      `a: &a ${tenTimes('x')}`,
      `b: &b ${tenTimes('*a')}`,
      `c: &c ${tenTimes('*b')}`,
      `d: ${tenTimes('*c')}`,
    ),
    good: SOUND,
  },
  check({ frontmatter: { block, explodes }, t }) {
    if (!block || !(explodes || isOversized(block))) return [];
    const message = explodes
      ? t(
          `The frontmatter's YAML aliases expand more than ${MAX_ALIAS_USES} times, which can hang a host, so the file was not checked. Write the values out.`,
          `头部的 YAML 别名展开超过 ${MAX_ALIAS_USES} 次，可能使宿主卡死，因此未检查该文件。请直接写出取值。`,
        )
      : t(
          `The frontmatter is longer than ${MAX_FRONTMATTER_CHARACTERS} characters, so the file was not checked. Close it with \`---\` after its last field.`,
          `头部超过 ${MAX_FRONTMATTER_CHARACTERS} 个字符，因此未检查该文件。请在最后一个字段之后用 \`---\` 结束头部。`,
        );
    return [{ ...block.open, message }];
  },
};
