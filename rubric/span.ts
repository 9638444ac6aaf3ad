/** A stretch of the text exactly as it was given (byte-order mark and CRLF included), in UTF-16 offsets. */
export interface Span {
  start: number;
  end: number;
}

export const within = (inner: Span, outer: Span): boolean => inner.start >= outer.start && inner.end <= outer.end;
