import { expect, test } from 'vitest';
import { holdAllOut, promptKey, splitCases, splitForAuthor } from '../../improvement/split';

const many = (count: number) => Array.from({ length: count }, (_, index) => ({ prompt: `Task ${index}` }));
const none = new Set<string>();
const prompts = (items: { prompt: string }[] = []) => items.map(({ prompt }) => prompt).sort();

test.each([
  [3, undefined],
  [4, [2, 2]],
  [7, [3, 4]],
])('splits %i cases into %j', (count, sizes) => {
  const split = splitCases(many(count), none);
  expect(split && [split.learning.length, split.heldOut.length]).toEqual(sizes);
});

test('holds out the same cases in whatever order they are written', () => {
  expect(prompts(splitCases(many(9).reverse(), none)?.heldOut)).toEqual(prompts(splitCases(many(9), none)?.heldOut));
});

test('keeps cases that ask the same thing on one side', () => {
  const twins = many(4).flatMap(({ prompt }) => [{ prompt }, { prompt: ` ${prompt.toUpperCase()}!` }]);
  const split = splitCases(twins, none);
  expect(new Set(split?.heldOut.map(promptKey)).size).toBe(2);
  expect(split?.heldOut).toHaveLength(4);
  expect(splitCases(twins.slice(0, 6), none)).toBeUndefined();
});

test("follows the author's marks", () => {
  const marked = many(8).map((each, index) => (index < 2 ? { ...each, split: 'holdout' as const } : each));
  expect(prompts(splitCases(marked, none)?.heldOut)).toEqual(['Task 0', 'Task 1']);
  expect(prompts(splitForAuthor(marked).heldOut)).toEqual(['Task 0', 'Task 1']);
  const dev = many(4).map((each, index) => (index < 2 ? { ...each, split: 'dev' as const } : each));
  expect(prompts(splitCases(dev, none)?.heldOut)).toEqual(['Task 2', 'Task 3']);
  expect(splitForAuthor(many(1)).heldOut).toHaveLength(1);
});

test('never holds out what an editor has learned from, however many cases are added', () => {
  const seen = new Set(splitCases(many(6), none)?.learning.map(promptKey));
  for (let count = 6; count < 30; count++) {
    expect(splitCases(many(count), seen)?.heldOut.filter((each) => seen.has(promptKey(each)))).toEqual([]);
  }
  expect(holdAllOut(many(6), seen).heldOut).toHaveLength(3);
});
