import { expect, test } from 'vitest';
import { expectEdits, memoize, startCheck } from '../../../rubric/memoize';

test('with no edits to expect, a result is kept for one check, and only so many are', () => {
  const asked: string[] = [];
  const lengthOf = memoize(1000, (text) => asked.push(text) && text.length);
  ['first', 'second', 'first'].map(lengthOf);
  startCheck(0);
  ['first', 'x'.repeat(10_000_000), 'last', 'first'].map(lengthOf);
  expect(asked.filter((text) => text.length < 10)).toEqual(['first', 'second', 'first', 'last', 'first']);
});

test('a text in use is asked about once, and one out of use is forgotten', () => {
  expectEdits();
  const asked: string[] = [];
  const lengthOf = memoize(1000, (text) => asked.push(text) && text.length);
  lengthOf('old');
  for (let edit = 0; edit < 100; edit++) {
    startCheck(0);
    expect([lengthOf('kept'), lengthOf('x'.repeat(edit))]).toEqual([4, edit]);
  }
  startCheck(0);
  lengthOf('old');
  expect(asked.filter((text) => ['old', 'kept'].includes(text))).toEqual(['old', 'kept', 'old']);
});

test('a skill that is larger than the cache is still read once', () => {
  expectEdits();
  const asked: string[] = [];
  const lengthOf = memoize(100, (text) => asked.push(text) && text.length);
  const texts = ['__proto__', 'constructor', ...Array.from({ length: 50 }, (_, count) => String(count))];
  for (let check = 0; check < 3; check++) {
    startCheck(1000);
    expect(texts.map(lengthOf)).toEqual(texts.map(({ length }) => length));
  }
  expect(asked).toEqual(texts);
});
