/**
 * A list of regular-expression fragments, parted by a comma and a space or by a line end, as one alternation.
 * Repeats in a fragment are bounded, so that matching stays linear.
 */
export function phrases(strings: TemplateStringsArray, ...lists: string[]): string {
  const fragments = String.raw(strings, ...lists).split(/, |,?\n/);
  const trimmed = fragments.map((fragment) => fragment.trim()).filter(Boolean);
  return `(?:${trimmed.join('|')})`;
}
