const REACH = 300;
const quotation =
  /"[^"]*"|“[^“”]*”|「[^「」]*」|『[^『』]*』|‘[^‘’]*’|(?<!\w)'[^']*'(?!\w)|\[[^[\]]*\]|\{[^{}]*\}|<[^<>]*>/g;

/** Whether an index lies in quotation marks or in a placeholder's brackets: words shown, not said. */
export function isQuotedAt(prose: string, index: number): boolean {
  const from = Math.max(0, index - REACH);
  const quotations = [...prose.slice(from, index + REACH).matchAll(quotation)];
  return quotations.some((match) => from + match.index < index && index < from + match.index + match[0].length);
}
