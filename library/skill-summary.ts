import { basename, dirname } from 'node:path';
import { type Frontmatter, readFrontmatter } from '../rubric/frontmatter/frontmatter';
import { MAX_SKILL_BYTES } from '../rubric/limits';
import { readSkillText } from '../workspace/snapshot';

/** What can be told of a skill without parsing its Markdown. */
export interface SkillSummary {
  file: string;
  /** Falls back to the folder's name if the frontmatter has none. */
  name: string;
  description: string;
  text: string;
  frontmatter: Frontmatter;
}

/** A file that cannot be read, or is past the limit, counts as empty: linting says what is wrong with it. */
export function readSummary(file: string, unsaved?: string): SkillSummary {
  let text = '';
  try {
    text = unsaved ?? readSkillText(file);
  } catch {}
  if (text.length > MAX_SKILL_BYTES) text = '';
  const frontmatter = readFrontmatter(text);
  const field = (key: string): string => frontmatter.text(key)?.replace(/\s+/g, ' ').trim() ?? '';
  return { file, name: field('name') || basename(dirname(file)), description: field('description'), text, frontmatter };
}

/** Whether the model is offered the skill. One that only the user can call is in no listing. */
export function isListed({ frontmatter, description }: SkillSummary): boolean {
  return description !== '' && !/^(true|yes|on|1)$/i.test(String(frontmatter.field('disable-model-invocation')?.value));
}
