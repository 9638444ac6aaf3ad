import { wordCount } from '../../instructions/speech';
import type { Rule } from '../../rule';
import { applyEdits } from '../../text-edits';
import { SOUND, withBody } from '../example';

const MIN_WORDS = 2;
const LONGEST_EMPTY_BODY = 5000;

export const emptyBody: Rule = {
  id: 'empty-body',
  severity: 'warning',
  loss: { dimension: 'specificity', points: 18 },
  docs: {
    what: 'There is nothing below the frontmatter but headings and at most one word.',
    why: 'The agent loads the skill and learns nothing. With no text to find fault in, it would otherwise earn full marks.',
    basis: 'judgement',
    bad: withBody('# Invoices'),
    good: SOUND,
  },
  check({ frontmatter: { block }, document: { sections, codeBlocks, text }, t }) {
    if (!block?.close || codeBlocks.length > 0 || text.length - block.bodyStart > LONGEST_EMPTY_BODY) return [];
    const headings = sections.flatMap(({ heading }) => (heading ? { ...heading, text: '' } : []));
    const body = applyEdits(text, headings).slice(block.bodyStart);
    // A link or an included file may hold the instructions.
    if (/\w\.md\b/.test(body) || wordCount(body.replace(/<!--.*?-->|<\/?[\w-]+>/gs, '')) >= MIN_WORDS) return [];
    const message = t(
      'The skill has next to no body, so the agent learns nothing from it. Write the instructions below the frontmatter.',
      '技能几乎没有正文，智能体从中学不到任何东西。请在头部之后写下指令。',
    );
    return [{ ...block.close, message }];
  },
};
