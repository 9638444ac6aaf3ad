import { decodeString } from 'micromark-util-decode-string';
import type { Span } from '../span';
import type { Link, MarkdownDocument } from './document';
import { overlapping, sectionAt } from './lookup';

const IMAGE = /(?<!\\)<img(?=\s[^<>]{0,2000}>)[^<>]*?\ssrc\s*=\s*(?:"([^"<>]*)"|'([^'<>]*)'|([^\s"'<>]+))[^<>]*>/dgi;

/** The images written as `<img src>`. They are found in the text, since the parser is not shown a tag that starts a line. */
export function htmlImagesOf(document: MarkdownDocument, bodyStart: number): Link[] {
  const { text, codeSpans, codeBlocks, comments, passages, sections } = document;
  return [...text.matchAll(IMAGE)].flatMap((match): Link[] => {
    const tag = { start: match.index, end: match.index + match[0].length };
    const isSample = [codeSpans, codeBlocks, comments].some((spans) => overlapping<Span>(spans, tag).length > 0);
    if (tag.start < bodyStart || isSample) return [];
    const [start = 0, end = 0] = match.indices?.slice(1).find(Boolean) ?? [];
    const target = decodeString(text.slice(start, end));
    const [passage] = overlapping(passages, tag);
    return [
      { ...tag, kind: 'image', target, targetSpan: { start, end }, section: sectionAt(sections, start), passage },
    ];
  });
}
