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

const MAX_LINES_SHOWN = 30;

/** An example's text for a reader: invisible characters are spelt out, and a long one is cut short. */
export function visibleLines(text: string): string[] {
  const codeOf = (mark: string): string => (mark.codePointAt(0) ?? 0).toString(16).toUpperCase().padStart(4, '0');
  const lines = text
    .replace(/[\0\p{Cf}]/gu, (mark) => `<U+${codeOf(mark)}>`)
    .trimEnd()
    .split('\n');
  const kept = lines.length > MAX_LINES_SHOWN ? [...lines.slice(0, 4), `… ${lines.length - 4} more lines`] : lines;
  return kept.map((line) => line.replace(/(?<=^.{140}).+/u, '…'));
}

/** What an example needs besides its text. */
export function exampleNotes({ files = {}, fileName, hosts }: Example): string[] {
  const names = Object.keys(files).map((name) => `\`${name}\``);
  return [
    fileName ? `as \`${fileName}\`` : '',
    hosts ? `with \`--host ${hosts.join(' ')}\`` : '',
    names.length > 0 ? `beside ${names.join(', ')}` : '',
  ].filter(Boolean);
}
