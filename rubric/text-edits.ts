import type { Fix, TextEdit } from './finding';
import type { Span } from './span';

/** Applies edits that do not overlap. Insertions at one place keep their order. */
export function applyEdits(text: string, edits: readonly TextEdit[]): string {
  let result = '';
  let copied = 0;
  for (const edit of edits.toSorted((a, b) => a.start - b.start || a.end - b.end)) {
    result += text.slice(copied, edit.start) + edit.text;
    copied = edit.end;
  }
  return result + text.slice(copied);
}

/** A fix that puts `text` in place of one span. */
export function replacing({ start, end }: Span, text: string, title: string, safe: boolean): Fix {
  return { title, safe, edits: [{ start, end, text }] };
}
