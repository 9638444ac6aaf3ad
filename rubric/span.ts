/** A stretch of the text exactly as it was given (byte-order mark and CRLF included), in UTF-16 offsets. */
export interface Span {
  start: number;
  end: number;
}
