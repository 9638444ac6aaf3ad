import fc from 'fast-check';
import { expect, test } from 'vitest';
import { readFrontmatter } from '../../../rubric/frontmatter/frontmatter';
import { javaScriptReading } from '../../../rubric/frontmatter/javascript-reading';
import { fuzzing } from '../markdown/generated';

const sound = ['a', 'Use it', '汇总', 'true', '1.2.3', '"a: #b"', "'a\\'", '>-\n    a\n    b: c', '|\n   # a\n   b'];
const marks = [...' :#"\'\\-,[]{}&*!|>%@`?~\t\r\u0085\u00a0\u2028\ufeff\ud83c', '\n  ', '\n', 'null', 'E', '1', 'a'];
const value = fc
  .tuple(fc.constantFrom(...sound), fc.string({ unit: fc.constantFrom(...marks), maxLength: 3 }), fc.nat(40))
  .map(([text, slip, at]) => (at > text.length ? text : text.slice(0, at) + slip + text.slice(at)));
const key = fc.constantFrom(
  'name: ',
  'description:  ',
  'metadata:\n  a: ',
  'metadata:\n  b: c\n  b: ',
  '  c: ',
  'True: ',
);
const headers = fc
  .tuple(fc.array(fc.tuple(key, value), { minLength: 1, maxLength: 3 }), fc.constantFrom('\n', '\r\n'))
  .map(([entries, eol]) => `${entries.map((entry) => entry.join('')).join('\n')}\n`.replaceAll('\n', eol));

test('a plain header is read as the full parsers read it', () => {
  let plainOnes = 0;
  const property = (yaml) => {
    const quick = readFrontmatter(`---\n${yaml}---\n`);
    if (!quick.plain) return;
    plainOnes++;
    // A comment takes it to the full parser.
    const full = readFrontmatter(`---\n${yaml}# end\n---\n`);
    expect([full.plain, quick.fields]).toEqual([false, full.fields]);
    expect(javaScriptReading(yaml).error ?? 'duplicated mapping key').toBe('duplicated mapping key');
  };
  fc.assert(fc.property(headers, property), { ...fuzzing, numRuns: fuzzing.numRuns * 10 });
  expect(plainOnes).toBeGreaterThan(100);
}, 0);
