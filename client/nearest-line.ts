import type { TextDocument, TextLine } from 'vscode';

/** Finds a line again by its text, as the author edits around it. `line` is where it was, from 0. */
export function nearestLine(document: TextDocument, line: number, text: string): TextLine | undefined {
  for (let distance = 0; distance <= Math.max(line, document.lineCount); distance++) {
    const at = [line + distance, line - distance].find(
      (each) => each >= 0 && each < document.lineCount && document.lineAt(each).text === text,
    );
    if (at !== undefined) return document.lineAt(at);
  }
  return undefined;
}
