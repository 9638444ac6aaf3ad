import { overlapping } from '../../markdown/lookup';
import type { Rule } from '../../rule';
import type { Span } from '../../span';
import { withBody } from '../example';

export const damagedText: Rule = {
  id: 'damaged-text',
  severity: 'warning',
  docs: {
    what: 'The text holds the replacement character, which stands where bytes were not UTF-8. `--fix` leaves such a file alone, since writing it back would lose those bytes.',
    why: 'The agent reads a word with a hole in it, and a strict host cannot read the file at all.',
    basis: 'judgement',
    bad: withBody('Amounts are in \uFFFD.'),
    good: withBody('Amounts are in €.'),
  },
  check({ skill: { text }, document: { codeSpans, codeBlocks }, t }) {
    // In code, the character is shown on purpose, by skills about encodings.
    const lost = /\uFFFD+/g;
    for (const { 0: run, index } of text.matchAll(lost)) {
      if ([codeSpans, codeBlocks].some((code) => overlapping<Span>(code, { start: index, end: index + 1 }).length > 0))
        continue;
      const message = t(
        'A character was lost here, since the file is not UTF-8 or was converted wrongly. Retype it and save the file as UTF-8.',
        '此处丢失了字符：文件不是 UTF-8，或曾被错误转码。请重新输入并保存为 UTF-8。',
      );
      return [{ start: index, end: index + run.length, message }];
    }
    return [];
  },
};
