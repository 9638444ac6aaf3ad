import { MAX_FINDINGS_OF_A_RULE } from '../../limits';
import { lineAt } from '../../lines';
import type { MarkdownDocument } from '../../markdown/document';
import { overlapping } from '../../markdown/lookup';
import { type MarkdownFile, markdownFilesOf } from '../../model/markdown-files';
import { groupedBy, placeIn, reportedAt } from '../../model/places';
import type { Report, Rule, RuleContext } from '../../rule';
import { shown } from '../../shown';
import type { Span } from '../../span';
import { withBody } from '../example';

const LOST = /\uFFFD+/g;
/** What the bytes after the first of a UTF-8 character look like in Windows-1252. */
const TRAILING_BYTE = '[\\x80-\\xBF€‚ƒ„…†‡ˆ‰Š‹ŒŽ‘’“”•–—˜™š›œžŸ]';
const READ_AS_WESTERN = String.raw`â€|ðŸ|(?<=[a-z])Ã[\xA1-\xBF]|(?:[ãä-éï]${TRAILING_BYTE}{2}){2}`;
/** Chinese punctuation, quotes and 的 all start with one of these rare characters once UTF-8 is read as GBK. */
const READ_AS_GBK = String.raw`锟斤拷|[銆鈥鐨][^\0-\x3E\x40-\x7F]|锛[屼-岎堝-堬氬-氾]`;
const MISREAD = new RegExp(`${READ_AS_WESTERN}|${READ_AS_GBK}`, 'g');
/** Each match of `MISREAD` holds one of these, which are many times quicker to look for. */
const SIGNS_OF_MISREADING = [...'âðÃãäåæçèéï锟銆鈥鐨锛'];
const ABOUT_ENCODINGS = /mojibake|garbled|encod|UTF-?8|乱码|编码/i;
const LINK_TARGET = /^(?:\.{1,2}\/[^\r\n]{1,300}|[^\s:<>()[\]#@]{1,300}\/[^\s/]+)\.md$/i;

/** Whether a file holds only the path that a symbolic link led to, as git writes it where links are off. */
export function isLinkSavedAsText(text: string): boolean {
  return text.length < 400 && LINK_TARGET.test(text.trim());
}

export const damagedText: Rule = {
  id: 'damaged-text',
  severity: 'warning',
  docs: {
    what: 'SKILL.md, or a Markdown file that it leads to, has lost characters, was saved in the wrong encoding, or is a symbolic link that was checked out as one line of text. A SKILL.md that is such a link is an error, and earns no points. `--fix` leaves a file with lost characters alone, since writing it back would lose their bytes.',
    why: 'The agent reads nonsense, or nothing, in place of the instructions.',
    basis: 'judgement',
    bad: withBody('Amounts are in \uFFFD.'),
    good: withBody('Amounts are in €.'),
  },
  check(context) {
    // One checkout saves every link as text.
    const causeOf = ({ text, path }: MarkdownFile): string => (isLinkSavedAsText(text) ? '' : path);
    return groupedBy(markdownFilesOf(context), causeOf).flatMap(([first, ...others]) => {
      const report = damageIn(first, context);
      const more = others.map((file) => placeIn(file, { start: 0, end: file.text.trimEnd().length }));
      return report ? { ...report, related: [...(report.related ?? []), ...more] } : [];
    });
  },
};

/** The matches outside code and outside lines about encodings, where such characters are shown on purpose. */
function accidental(pattern: RegExp, file: MarkdownFile): Span[] {
  const { text } = file;
  const isShown = (span: Span, { codeSpans, codeBlocks }: MarkdownDocument): boolean => {
    const line = pattern === MISREAD ? lineAt(text, span.start) : span;
    return (
      [codeSpans, codeBlocks].some((code) => overlapping<Span>(code, span).length > 0) ||
      ABOUT_ENCODINGS.test(text.slice(line.start, line.end))
    );
  };
  return [...text.matchAll(pattern)]
    .slice(0, MAX_FINDINGS_OF_A_RULE)
    .map(({ 0: run, index }) => ({ start: index, end: index + run.length }))
    .filter((span) => !isShown(span, file.document()));
}

function damageIn(file: MarkdownFile, { t }: RuleContext): Report | undefined {
  const name = shown(file.path);
  if (isLinkSavedAsText(file.text)) {
    const target = shown(file.text.trim());
    const message = t(
      `${name} holds only the path ${target}: it is a symbolic link that was saved as text, so the agent gets no instructions. Put a copy of that file here, or check out again with \`git config core.symlinks true\`.`,
      `${name} 中只有路径 ${target}：它是被存成文本的符号链接，智能体得不到任何指令。请把该文件复制到这里，或设置 \`git config core.symlinks true\` 后重新检出。`,
    );
    const report = { ...reportedAt(file, { start: 0, end: file.text.trimEnd().length }), message };
    return file.namedAt ? report : { ...report, severity: 'error' };
  }
  const [misread] = SIGNS_OF_MISREADING.some((sign) => file.text.includes(sign)) ? accidental(MISREAD, file) : [];
  if (misread) {
    const message = t(
      `${name} is garbled: it was read in the wrong encoding and saved again, so the agent reads nonsense. Restore it from an earlier copy, and save it as UTF-8.`,
      `${name} 是乱码：它曾被按错误的编码读取后又保存，智能体读不懂。请从早先的副本恢复，并保存为 UTF-8。`,
    );
    return { ...reportedAt(file, misread), message };
  }
  const [lost] = file.text.includes('\0') ? [{ start: 0, end: 1 }] : accidental(LOST, file);
  const message = t(
    `Characters of ${name} are lost, since it is not UTF-8 or was converted wrongly. Save it as UTF-8, and retype what is missing.`,
    `${name} 中有字符丢失：它不是 UTF-8，或曾被错误转码。请保存为 UTF-8，并补上缺失的字符。`,
  );
  return lost && { ...reportedAt(file, lost), message };
}
