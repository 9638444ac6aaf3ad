import { readFrontmatter } from '../../rubric/frontmatter/frontmatter';
import { readText } from '../../workspace/files/text-file';

/** A SKILL.md as hosts divide it, whatever its line ends. */
export function readSkill(file: string): { name: string | undefined; description: string; body: string } {
  const text = readText(file).replaceAll('\r\n', '\n');
  const frontmatter = readFrontmatter(text);
  return {
    name: frontmatter.text('name')?.trim(),
    description: frontmatter.text('description')?.trim() ?? '',
    body: text.slice(frontmatter.bodyStart).trim(),
  };
}
