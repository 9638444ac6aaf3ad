import { type Frontmatter, readFrontmatter } from './frontmatter/frontmatter';
import { oncePer } from './instructions/once';
import { type Language, languageOfText } from './language';
import { lineEndOf } from './lines';
import type { MarkdownDocument } from './markdown/document';
import { parseMarkdown } from './markdown/parse';
import type { SkillSnapshot } from './snapshot';

/** A skill, read once for all the rules and for the editor's features. */
export interface ParsedSkill {
  skill: SkillSnapshot;
  frontmatter: Frontmatter;
  document: MarkdownDocument;
  /** The language that the skill is written in, and so the language of text that a fix inserts. */
  language: Language;
  /** The skill's own line end. */
  eol: string;
}

export function parseSkill(skill: SkillSnapshot, frontmatter: Frontmatter = readFrontmatter(skill.text)): ParsedSkill {
  const document = parseMarkdown(skill.text, frontmatter.bodyStart);
  const prose = document.passages.map((passage) => passage.prose).join(' ') || (frontmatter.text('description') ?? '');
  return { skill, frontmatter, document, language: languageOfText(prose), eol: lineEndOf(skill.text) };
}

/** Answers once for each parse of a skill, whichever rule's context the skill comes in. */
export function perSkill<Answer>(ask: (parsed: ParsedSkill) => Answer): (parsed: ParsedSkill) => Answer {
  return oncePer(({ document }) => document, ask);
}
