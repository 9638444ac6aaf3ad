import { firstLineOf } from '../../lines';
import { unreachedFiles } from '../../resources/unreached';
import type { Rule } from '../../rule';
import { shown } from '../../shown';
import { withBody } from '../example';

const RATES = { 'references/rates.md': '# Rates\n' };
const MOST_NAMED = 3;

export const unmentionedFile: Rule = {
  id: 'unmentioned-file',
  severity: 'info',
  docs: {
    what: 'The skill ships a file that neither SKILL.md nor any file it leads to names. Licences, tests, cases and package manifests do not count, and naming a folder covers all that is in it.',
    why: 'An agent opens only what it is told of, so the file is either dead weight or knowledge that never arrives.',
    basis: 'judgement',
    bad: withBody('Amounts are in cents.', RATES),
    good: withBody('See `references/rates.md` for the tax on each amount.', RATES),
  },
  check({ skill, document, frontmatter, t }) {
    const unreached = unreachedFiles(skill);
    if (unreached.length === 0) return [];
    const more = unreached.length - MOST_NAMED;
    const names =
      unreached.slice(0, MOST_NAMED).map(shown).join(t(', ', '、')) +
      (more > 0 ? t(` and ${more} more`, ` 及另外 ${more} 个文件`) : '');
    const them = unreached.length === 1 ? 'it' : 'them';
    const message = t(
      `Nothing in the skill mentions ${names}, so the agent will not know of ${them}. Say when to use ${them}, or remove ${them}.`,
      `技能中没有任何地方提到 ${names}，智能体不会知道其存在。请说明何时使用，或将其删除。`,
    );
    const { start, end } = document.sections[1]?.heading ?? frontmatter.block?.open ?? firstLineOf(skill.text);
    return [{ start, end, message }];
  },
};
