import { estimateTokenCount } from 'tokenx';
import type { Section } from '../markdown/document';
import { memoize } from '../memoize';
import type { ParsedSkill } from '../parsed-skill';

/** Estimates: each model has a tokenizer of its own. */
export interface TokenCost {
  /** The name and description, which every conversation pays for. */
  listing: number;
  /** What is paid each time the skill is used. */
  body: number;
  /** Each headed section with its subsections, in the order of the text. */
  sections: { section: Section; tokens: number }[];
}

const tokensIn = memoize(50_000, (text) => estimateTokenCount(text.replace(/\r\n?/g, '\n')));

export function tokenCost({ document: { text, sections }, frontmatter }: ParsedSkill): TokenCost {
  const totals = new Map<Section, number>();
  sections.forEach((section, index) => {
    const own = tokensIn(text.slice(section.start, sections[index + 1]?.start));
    for (let holder: Section | undefined = section; holder; holder = holder.parent) {
      totals.set(holder, (totals.get(holder) ?? 0) + own);
    }
  });
  const [body, ...headed] = sections.map((section) => ({ section, tokens: totals.get(section) ?? 0 }));
  const listing = estimateTokenCount(`${frontmatter.text('name') ?? ''}: ${frontmatter.text('description') ?? ''}`);
  return { listing, body: body?.tokens ?? 0, sections: headed };
}
