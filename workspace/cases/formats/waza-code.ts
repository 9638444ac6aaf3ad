import type { Check } from '../case';
import { anyOf } from './patterns';

const LENGTH = /^len\(output\) *>(=)? *(\d+)$/;
const SUBSTRING = /(?:'([^'\\]+)'|"([^"\\]+)") +(not +)?in +output(\.lower\(\))?/g;

/** The checks that equal a Python assertion on the answer's length or words. No Python is run, so others have none. */
export function assertionChecks(assertion: string): Check[] | undefined {
  const [, orEqual, length] = LENGTH.exec(assertion.trim()) ?? [];
  if (length) return [{ type: 'regex', value: `^.{${Number(length) + (orEqual ? 0 : 1)}}`, flags: 's' }];
  const terms = [...assertion.matchAll(SUBSTRING)].map(([, single, double, not, lower]) => ({
    type: not ? ('not-contains' as const) : ('contains' as const),
    value: single ?? double ?? '',
    ignoreCase: Boolean(lower),
  }));
  const shape = assertion.replace(SUBSTRING, '#').trim();
  const [first] = terms;
  if (!first) return undefined;
  if (/^#(\s+and\s+#)*$/.test(shape)) return terms;
  const isAlike = terms.every(({ type, ignoreCase }) => type === 'contains' && ignoreCase === first.ignoreCase);
  const values = terms.map(({ value }) => value);
  return isAlike && /^#(\s+or\s+#)*$/.test(shape) ? [anyOf(values, first.ignoreCase ? 'i' : '')] : undefined;
}
