import { expect, test } from 'vitest';
import { lint } from '../../../rubric/lint';
import { applyEdits } from '../../../rubric/text-edits';

export const HEADER =
  '---\nname: example\ndescription: Totals invoices. Use when the user asks for a monthly sum.\n---\n\n';
export const STEPS = '1. Read the CSV.\n2. Write the total.\n3. Check it.\n';

export function lintText(text, options = {}) {
  return lint({ path: '/skills/example/SKILL.md', text, files: { list: () => [], read: () => undefined } }, options);
}

const whole = (body) => (body.startsWith('---') ? body : HEADER + body);
const findingsOf = (rule, text, options) => lintText(text, options).findings.filter((found) => found.rule === rule);

/** In each row, «marks» stand around exactly what the rule must report. A row without them must be left alone. */
export function reports(rule, rows, options) {
  test.each(rows)('%j', (row) => {
    const text = whole(row).replace(/[«»]/g, '');
    const marks = findingsOf(rule, text, options).flatMap(({ start, end }) => [
      { start, end: start, text: '«' },
      { start: end, end, text: '»' },
    ]);
    expect(applyEdits(text, marks)).toBe(whole(row));
  });
}

/** The text after the first fix of the rule's first finding. */
export function fixed(rule, body, options) {
  const text = applyEdits(whole(body), findingsOf(rule, whole(body), options)[0].fixes()[0].edits);
  return body.startsWith('---') ? text : text.slice(HEADER.length);
}

export function fixes(rule, rows) {
  test.each(rows)('fixes %j', (before, after) => {
    expect(fixed(rule, before)).toBe(after);
    expect(findingsOf(rule, whole(after))).toEqual([]);
  });
}
