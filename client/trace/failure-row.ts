import { type ExtensionContext, Range, Selection, window, workspace } from 'vscode';
import type { TracedFailure } from '../../library/trace/trace';
import { read } from '../app/requests';
import type { SkillLocation } from '../current-skill';
import { columnOf } from './column';

/** Writes a failure and its cure into the failure table, unsaved, and puts the cursor there for the author to edit. */
export async function addFailureRow(
  context: ExtensionContext,
  skill: SkillLocation,
  failure: TracedFailure,
): Promise<boolean> {
  const document = await workspace.openTextDocument(skill.file);
  const { version } = document;
  const edit = await read(context, 'failureRowEdit', { skill: skill.file, text: document.getText(), failure });
  const editor = await window.showTextDocument(document, columnOf(document));
  // The edit's offsets are those of the text that was sent.
  if (document.version !== version) return addFailureRow(context, skill, failure);
  // The page still offers a row that was accepted a moment ago.
  const row = edit.text.trim().split('\n').at(-1) ?? '';
  if (document.getText().includes(row)) return true;
  const rangeOf = (start: number, end: number): Range =>
    new Range(document.positionAt(start), document.positionAt(end));
  if (!(await editor.edit((builder) => builder.replace(rangeOf(edit.start, edit.end), edit.text)))) return false;
  const { length } = edit.text.trimEnd();
  const { start, end } = edit.blanks?.[0] ?? { start: length, end: length };
  const place = rangeOf(edit.start + start, edit.start + end);
  editor.selection = new Selection(place.start, place.end);
  editor.revealRange(new Range(place.start.with({ character: 0 }), place.start.with({ character: 0 })));
  return true;
}
