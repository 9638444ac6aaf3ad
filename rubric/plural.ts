let rules: Intl.PluralRules | undefined;

/**
 * A number and the English words that agree with it: `plural(3, 'run')` is "3 runs", and
 * `plural(1, 'run was', 'runs were')` is "1 run was".
 */
export function plural(count: number, one: string, other = `${one}s`): string {
  // Loading the locale's rules takes milliseconds, which a command that counts nothing should not pay.
  rules ??= new Intl.PluralRules('en');
  return `${count} ${rules.select(count) === 'one' ? one : other}`;
}
