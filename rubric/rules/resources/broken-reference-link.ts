import { type PathMention, pathMentions } from '../../resources/mentions';
import { brokenLinksIn } from '../../resources/reference-links';
import type { Report, Rule } from '../../rule';
import { shown } from '../../shown';
import { withBody } from '../example';

const POINTER = 'See [the columns](references/columns.md).';
const COLUMNS = { 'references/columns.md': 'See [the rates](rates.md).\n' };
/** The links of a template are for the place that it is copied to. */
const TEMPLATE = /(?:^|\/)assets\/|template|example|sample|模板/i;

export const brokenReferenceLink: Rule = {
  id: 'broken-reference-link',
  severity: 'warning',
  loss: { dimension: 'resources', points: 0.5 },
  docs: {
    what: 'A Markdown file that SKILL.md points to has a link to a file or heading that is not there. The finding stands where SKILL.md first names that file. Templates and examples are left alone.',
    why: 'An agent that follows the trail comes to a dead end.',
    basis: 'judgement',
    bad: withBody(POINTER, COLUMNS),
    good: withBody(POINTER, { ...COLUMNS, 'references/rates.md': '# Rates\n' }),
  },
  check(context) {
    const { skill, t } = context;
    const firsts = new Map<string, PathMention>();
    for (const mention of pathMentions(context)) {
      const { path, found } = mention;
      const isOwnDocument = found?.exact && path.endsWith('.md') && path !== 'SKILL.md' && !path.startsWith('../');
      if (isOwnDocument && !TEMPLATE.test(path) && !firsts.has(path)) firsts.set(path, mention);
    }
    return [...firsts].flatMap(([path, { start, end }]): Report[] => {
      const [first, ...others] = brokenLinksIn(path, skill.files);
      if (!first) return [];
      const more =
        others.length > 0
          ? t(` It has ${others.length} more like it.`, `该文件中还有 ${others.length} 处类似的链接。`)
          : '';
      const message = t(
        `Line ${first.line} of ${shown(path)} links to ${shown(first.target)}, which is not there, so the agent cannot follow it. Correct or remove the link.`,
        `${shown(path)} 第 ${first.line} 行链接到不存在的 ${shown(first.target)}，智能体无法跟进。请修正或删除该链接。`,
      );
      return [{ start, end, message: message + more }];
    });
  },
};
