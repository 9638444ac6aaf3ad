import type { Example } from '../rule';

export const NAME = 'name: example';
export const DESCRIPTION = 'description: Totals invoices. Use when the user asks for a monthly sum.';

/** A skill with these lines as its frontmatter. */
export function withFrontmatter(...lines: string[]): Example {
  return { text: ['---', ...lines, '---', '', 'Amounts are in cents.', ''].join('\n') };
}

/** A skill with sound frontmatter and this body. */
export function withBody(body: string, files?: Example['files']): Example {
  return { text: ['---', NAME, DESCRIPTION, '---', '', body, ''].join('\n'), files };
}

export const SOUND = withFrontmatter(NAME, DESCRIPTION);
