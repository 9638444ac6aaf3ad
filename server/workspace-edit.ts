import { join } from 'node:path';
import {
  CreateFile,
  type TextEdit as EditorEdit,
  Range,
  RenameFile,
  type SnippetTextEdit,
  type TextDocumentEdit,
  type WorkspaceEdit,
} from 'vscode-languageserver';
import type { TextDocument } from 'vscode-languageserver-textdocument';
import { URI } from 'vscode-uri';
import type { FileChange, Fix, TextEdit } from '../rubric/finding';
import { lineAt } from '../rubric/lines';
import type { CheckedSkill } from './checked-skill';
import { locationOf } from './other-files';
import type { Session } from './session';

export interface DocumentEdits {
  document: TextDocument;
  edits: (EditorEdit | SnippetTextEdit)[];
}

type Step = TextDocumentEdit | CreateFile | RenameFile;

const escaped = (text: string): string => text.replace(/[\\$}]/g, '\\$&');

function snippetOf({ text, blanks = [] }: TextEdit, firstStop: number): string {
  let snippet = '';
  let copied = 0;
  for (const [index, { start, end }] of blanks.entries()) {
    snippet += `${escaped(text.slice(copied, start))}\${${firstStop + index}:${escaped(text.slice(start, end))}}`;
    copied = end;
  }
  return snippet + escaped(text.slice(copied));
}

/** Editors indent a snippet's lines as deep as the text before it. One that starts at the margin is left as it is. */
function fromMargin(edit: TextEdit, text: string): TextEdit {
  const { start } = lineAt(text, edit.start);
  const before = text.slice(start, edit.start);
  if (!/^[ \t]/.test(before) || !/[\r\n]/.test(edit.text)) return edit;
  const blanks = edit.blanks?.map((blank) => ({ start: blank.start + before.length, end: blank.end + before.length }));
  return { start, end: edit.end, text: before + edit.text, blanks };
}

function textEdits(skill: CheckedSkill, edits: TextEdit[], snippets: boolean): DocumentEdits['edits'] {
  const widened = edits.map((edit) => fromMargin(edit, skill.snapshot.text)).sort((a, b) => a.start - b.start);
  const overlaps = widened.some((edit, index) => edit.start < (widened[index - 1]?.end ?? 0));
  if (!snippets || overlaps || !edits.some(({ blanks }) => blanks?.length)) {
    return edits.map((edit) => ({ range: skill.rangeOf(edit), newText: edit.text }));
  }
  let stops = 0;
  return widened.map((edit) => {
    const value = snippetOf(edit, stops + 1);
    stops += edit.blanks?.length ?? 0;
    return { range: skill.rangeOf(edit), snippet: { kind: 'snippet', value } };
  });
}

function fileSteps(change: FileChange, folder: string): Step[] {
  const uriOf = (path: string): string => URI.file(join(folder, path)).toString();
  if (change.kind === 'rename') return [RenameFile.create(uriOf(change.from), uriOf(change.to))];
  const uri = uriOf(change.path);
  const fill = {
    textDocument: { uri, version: null },
    edits: [{ range: Range.create(0, 0, 0, 0), newText: change.text }],
  };
  return [CreateFile.create(uri), ...(change.text ? [fill] : [])];
}

/** In the form that the client takes. New files come first, so that a failure to make one loses no text. */
export function workspaceEdit(
  { abilities, files }: Session,
  changed: DocumentEdits[],
  { folder, changes }: { folder: string; changes: FileChange[] } = { folder: '', changes: [] },
): WorkspaceEdit {
  const edited = changed.filter(({ edits }) => edits.length > 0);
  if (!abilities.documentChanges) {
    return { changes: Object.fromEntries(edited.map(({ document, edits }) => [document.uri, edits as EditorEdit[]])) };
  }
  const stepsOf = (kind: FileChange['kind']): Step[] =>
    changes.filter((change) => change.kind === kind).flatMap((change) => fileSteps(change, folder));
  const texts = edited.map(({ document, edits }) => ({
    textDocument: { uri: document.uri, version: files.isOpen(document) ? document.version : null },
    edits,
  }));
  return { documentChanges: [...stepsOf('create'), ...texts, ...stepsOf('rename')] };
}

/** `undefined` where the fix needs a file operation that the client lacks. */
export function editOfFix(session: Session, skill: CheckedSkill, fix: Fix): WorkspaceEdit | undefined {
  const { fileOperations, snippetEdits } = session.abilities;
  const changes = fix.files ?? [];
  if (!changes.every(({ kind }) => fileOperations.includes(kind))) return undefined;
  const { path } = fix;
  if (path !== undefined) {
    const document = session.files.documentAt(join(skill.folder, path));
    const edits = fix.edits.map(({ text, ...span }) => ({
      range: locationOf(skill, { path, ...span }).range,
      newText: text,
    }));
    return document && workspaceEdit(session, [{ document, edits }], { folder: skill.folder, changes });
  }
  const edits = textEdits(skill, fix.edits, snippetEdits);
  return workspaceEdit(session, [{ document: skill.document, edits }], { folder: skill.folder, changes });
}
