/** Anyone's text in a Markdown fence that it cannot close. */
export function codeBlock(text: string, language: string): string {
  const fence = '`'.repeat(Math.max(2, ...(text.match(/`+/g) ?? []).map(({ length }) => length)) + 1);
  return `${fence}${language}\n${text}\n${fence}`;
}
