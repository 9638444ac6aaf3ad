/** The start of a text, on one line. */
export function excerpt(text: string, length: number): string {
  const characters = [
    ...text
      .slice(0, length * 8)
      .replace(/\s+/g, ' ')
      .trim(),
  ];
  return characters.length > length ? `${characters.slice(0, length - 1).join('')}…` : characters.join('');
}

/** The start and the end of a long text: a program says why it failed in either. */
export function clip(text: string, length: number): string {
  if (text.length <= length) return text;
  return `${text.slice(0, length / 2)}\n[… ${text.length - length} characters left out …]\n${text.slice(-length / 2)}`;
}

/** Characters that XML forbids, and those that reorder the text around them. */
const UNPRINTABLE = /(?![\t\n\r])[\p{Cc}\p{Cs}\u202A-\u202E\u2066-\u2069\uFFFE\uFFFF]/gu;

export function withoutControls(text: string): string {
  return text.replace(UNPRINTABLE, '\uFFFD');
}
