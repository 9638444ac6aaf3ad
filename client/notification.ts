/** Notifications turn `[words](command:…)` into a link that runs a command. This keeps anyone's text from doing so. */
export function plainText(text: string): string {
  return text.replaceAll('](', ']\u200B(');
}
