import { expect, test } from 'vitest';
import { expectEdits, memoize } from '../../../rubric/memoize';

test('a text in use is asked about once, and one out of use is forgotten', () => {
  expectEdits();
  const asked: string[] = [];
  const lengthOf = memoize(1000, (text) => asked.push(text) && text.length);
  lengthOf('old');
  for (let edit = 0; edit < 100; edit++) expect([lengthOf('kept'), lengthOf('x'.repeat(edit))]).toEqual([4, edit]);
  lengthOf('old');
  expect(asked.filter((text) => ['old', 'kept'].includes(text))).toEqual(['old', 'kept', 'old']);
});
