import fc from 'fast-check';
import { beforeEach, expect, test, vi } from 'vitest';
import { lint } from '../../../rubric/lint';
import { parseMarkdown } from '../../../rubric/markdown/parse';
import { findSkills } from '../../../workspace/skills';
import { snapshotOf } from '../../../workspace/snapshot';
import { corpus, hasCorpus } from '../../support/corpus';
import { fuzzing, markdown } from './generated';

const state = vi.hoisted(() => ({ parser: 'remark', edits: false, parsed: [] as string[] }));

vi.mock('../../../rubric/markdown/processors', async (importOriginal) => {
  const real = await importOriginal();
  const chosen = {
    parse(text) {
      state.parsed.push(text);
      return (state.parser === 'remark' ? real.remarkProcessor : real.fastProcessor()).parse(text);
    },
  };
  return { ...real, remarkProcessor: chosen, fastProcessor: () => chosen };
});
vi.mock('../../../rubric/memoize', async (importOriginal) => {
  const real = await importOriginal();
  real.expectEdits();
  return { ...real, editsAreExpected: () => state.edits };
});

beforeEach(() => void Object.assign(state, { parser: 'remark', edits: false, parsed: [] }));

/** remark-parse is slow, so an ordinary run takes every tenth skill. `CORPUS_STEP=1` takes them all. */
const step = Number(process.env.CORPUS_STEP ?? 10);

test.skipIf(!hasCorpus)("the fast parser gives remark-parse's findings on the corpus", () => {
  const files = findSkills([corpus]).files.filter((_, index) => index % step === 0);
  const [reference, fast] = ['remark', 'fast'].map((parser) => {
    state.parser = parser;
    return files.flatMap((file) => lint(snapshotOf(file)).findings.map(({ fixes, ...rest }) => ({ file, ...rest })));
  });
  expect(reference.length).toBeGreaterThan(50);
  expect(fast).toEqual(reference);
});

test('parsing by section gives the model of the whole text', () => {
  const places = (text, edits) => {
    state.edits = edits;
    const { text: _, ...parts } = parseMarkdown(text);
    return Object.values(parts).map((list) => list.map(({ start, end, text }) => [start, end, text]));
  };
  const sections = fc.array(markdown, { minLength: 2, maxLength: 3 }).map((parts) => parts.join('\n\n## Next\n'));
  fc.assert(
    fc.property(sections, (text) => void expect(places(text, true)).toEqual(places(text, false))),
    { ...fuzzing, numRuns: fuzzing.numRuns / 2 },
  );
}, 0);

test('after an edit, only the section that it touched is parsed', () => {
  state.edits = true;
  const text = '# One\n\n```sh\nls\n\n# no heading\n```\n\n# Two\n\nRead it.\n\n# Three\n';
  parseMarkdown(text);
  state.parsed = [];
  const { sections } = parseMarkdown(text.replace('Read it', 'Read it all'));
  expect(state.parsed).toEqual(['# Two\n\nRead it all.\n\n#']);
  expect(sections.map(({ title }) => title)).toEqual(['', 'One', 'Two', 'Three']);
});
