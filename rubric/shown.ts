const LONGEST = 80;

/** The author's text as a message quotes it: in backticks, on one line and not too long. */
export function shown(text: string): string {
  const characters = [
    ...text
      .slice(0, LONGEST * 4)
      .replace(/[\s\p{Cc}]+/gu, ' ')
      .replaceAll('`', "'"),
  ];
  return `\`${characters.slice(0, LONGEST).join('')}${characters.length > LONGEST ? '…' : ''}\``;
}
