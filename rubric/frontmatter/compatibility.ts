import type { Fix } from '../finding';
import { lineAt } from '../lines';
import type { RuleContext } from '../rule';
import { replacing } from '../text-edits';

export const MAX_COMPATIBILITY = 500;

/** Says it in `compatibility`, the field that the specification has for what a skill needs. */
export function declaring(need: string, { frontmatter, document, eol, t }: RuleContext): Fix[] {
  const title = t('Declare it in "compatibility"', '在 compatibility 中声明');
  const { block } = frontmatter;
  const field = frontmatter.field('compatibility');
  if (!block?.close || block.language) return [];
  if (!field) {
    const lastField = frontmatter.fields.at(-1);
    const margin = lastField ? document.text.slice(lineAt(document.text, lastField.start).start, lastField.start) : '';
    const at = block.content.end;
    return [replacing({ start: at, end: at }, `${margin}compatibility: ${need}${eol}`, title, false)];
  }
  if (typeof field.value !== 'string' || field.style === 'broken') return [];
  if (field.value.length + need.length + 2 > MAX_COMPATIBILITY) return [];
  const at = field.valueSpan.end - (field.style === 'quoted' ? 1 : 0);
  const stop = /[.。;；]\s*$/.test(field.value) ? '' : '.';
  return [replacing({ start: at, end: at }, `${stop} ${need}`, title, false)];
}
