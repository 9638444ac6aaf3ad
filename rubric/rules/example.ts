import type { Example } from '../rule';

export const NAME = 'name: example';
export const DESCRIPTION = 'description: Totals invoices. Use when the user asks for a monthly sum.';

/** A skill with these lines as its header. */
export function withHeader(...lines: string[]): Example {
  return { text: ['---', ...lines, '---', '', 'Amounts are in cents.', ''].join('\n') };
}

/** A skill with a sound header and this body. */
export function withBody(body: string, files?: Example['files']): Example {
  return { text: ['---', NAME, DESCRIPTION, '---', '', body, ''].join('\n'), files };
}

export const SOUND = withHeader(NAME, DESCRIPTION);
