import type { Rule } from '../../rule';
import { SOUND, withBody } from '../example';

export const emptyBody: Rule = {
  id: 'empty-body',
  severity: 'warning',
  loss: { dimension: 'specificity', points: 18 },
  docs: {
    what: 'There is nothing below the header but headings.',
    why: 'The agent loads the skill and learns nothing. With no text to find fault in, it would otherwise earn full marks.',
    basis: 'judgement',
    bad: withBody('# Invoices'),
    good: SOUND,
  },
  check({ frontmatter: { header }, document: { passages, codeBlocks, text }, t }) {
    if (!header?.close || codeBlocks.length > 0 || passages.some(({ kind }) => kind !== 'heading')) return [];
    if (/<[a-z]/i.test(text.slice(header.bodyStart))) return [];
    const message = t(
      'The skill has no body, so the agent learns nothing from it. Write the instructions below the header.',
      '技能没有正文，智能体从中学不到任何东西。请在头部之后写下指令。',
    );
    return [{ ...header.close, message }];
  },
};
