import { lineEndOf } from '../../rubric/lines';
import { t } from '../../workspace/locale';
import { type Change, type Edit, textIn } from './changes';

const dividerOf = ({ path }: Change): string => `\n======== ${path} ========\n`;
const withPlainLineEnds = (text: string): string => text.replaceAll('\r\n', '\n');

function shownText(change: Change, side: 'before' | 'after'): string {
  const file = change[side];
  if (!file) return t('(no such file)\n', '（无此文件）\n');
  return file.encoding === 'utf8' ? file.content : t('(not text)\n', '（非文本）\n');
}

/** One side of an edit as one text, so that a single diff shows every file that it changes. */
export function reviewText({ current, candidate, files }: Edit, side: 'before' | 'after'): string {
  const others = files.map((change) => dividerOf(change) + shownText(change, side));
  return withPlainLineEnds((side === 'before' ? current : candidate) + others.join(''));
}

/** Reads the new side back after the author has edited it. */
export function editInReview(saved: string, edit: Edit): Pick<Edit, 'candidate' | 'files'> {
  let rest = withPlainLineEnds(saved);
  const files = edit.files.toReversed().map((change) => {
    const start = rest.lastIndexOf(dividerOf(change));
    if (start < 0) return change;
    const text = rest.slice(start + dividerOf(change).length);
    rest = rest.slice(0, start);
    if (change.after?.encoding !== 'utf8' || text === withPlainLineEnds(change.after.content)) return change;
    return { ...change, after: { ...change.after, content: text.replaceAll('\n', lineEndOf(textIn(change.after))) } };
  });
  return { candidate: rest, files: files.reverse() };
}
