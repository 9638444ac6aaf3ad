/** Wraps text in a fence longer than any run of backticks in it, so that the text cannot close the fence. */
export function codeBlock(text: string, language: string): string {
  const fence = '`'.repeat(Math.max(2, ...(text.match(/`+/g) ?? []).map(({ length }) => length)) + 1);
  return `${fence}${language}\n${text}\n${fence}`;
}
