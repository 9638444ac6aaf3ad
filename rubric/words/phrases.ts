/**
 * A list of regular-expression fragments, parted by a comma and a space or by a line end, as one alternation.
 * Repeats in a fragment are bounded, so that matching stays linear.
 */
export function phrases(strings: TemplateStringsArray, ...lists: string[]): string {
  const fragments = String.raw(strings, ...lists).split(/, |,?\n/);
  const trimmed = fragments.map((fragment) => fragment.trim()).filter(Boolean);
  return `(?:${trimmed.join('|')})`;
}

/** Words in a place that a lookbehind describes. The words are tried first, since they rule out nearly every place. */
export function following(lookbehind: string, words: string): string {
  return `(?=${words})${lookbehind}${words}`;
}
