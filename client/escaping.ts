/** Notifications turn `[words](command:…)` into a link that runs a command. This keeps anyone's text from doing so. */
export function plainText(text: string): string {
  return text.replaceAll('](', ']\u200B(');
}

/** `$(name)` in a list's item would be drawn as an icon. */
export function withoutIcons(text: string): string {
  return text.replace(/\$\([\w~-]+\)/g, '\\$&');
}
