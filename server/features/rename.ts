import { basename, dirname, isAbsolute, join } from 'node:path';
import { LSPErrorCodes, type RenameParams, ResponseError, type WorkspaceEdit } from 'vscode-languageserver';
import type { TextEdit } from '../../rubric/finding';
import { readFrontmatter } from '../../rubric/frontmatter/frontmatter';
import { MAX_SKILL_BYTES } from '../../rubric/limits';
import { joined, locate, shippedFiles } from '../../rubric/resources/locate';
import { t } from '../../workspace/locale';
import { ancestors } from '../../workspace/project';
import { isSkillFile } from '../../workspace/skills';
import { filesAround } from '../../workspace/snapshot';
import { type Move, mentionEdits, pathAfter } from '../mention-edits';
import { pathOf } from '../open-files';
import type { Session } from '../session';
import { type DocumentEdits, workspaceEdit } from '../workspace-edit';
import { resourceAt } from './links';

/** The skills that hold what moves, and the open ones, which may reach it through `../`. */
function skillsConcerned({ files }: Session, moves: Move[]): string[] {
  const around = moves
    .flatMap(({ from }) => ancestors(from))
    .flatMap((folder) => (filesAround(folder).list('.') ?? []).map((entry) => [folder, entry] as const))
    .filter(([, entry]) => !entry.endsWith('/'))
    .map(([folder, entry]) => join(folder, entry));
  return [...new Set([...around, ...files.documents.keys().flatMap((uri) => pathOf(uri) ?? [])])].filter(isSkillFile);
}

/** A name must equal its folder's, so one that did follows the folder. */
function nameEdits(skillFile: string, text: string, moves: Move[]): TextEdit[] {
  const [before = '', after = ''] = [skillFile, pathAfter(moves, skillFile)].map((path) => basename(dirname(path)));
  const field = readFrontmatter(text).field('name');
  if (field?.value !== before || after === before || !/^[a-z][a-z\d-]*$/.test(after)) return [];
  const { start, end } = field.valueSpan;
  return [{ start, end, text: text.slice(start, end).replace(before, after) }];
}

function editsFor(session: Session, moves: Move[]): DocumentEdits[] {
  return skillsConcerned(session, moves).flatMap((skillFile) => {
    const folder = dirname(skillFile);
    const files = filesAround(folder);
    const references = shippedFiles(files).filter((path) => /\.md$/i.test(path) && !isSkillFile(path));
    return [skillFile, ...references.map((path) => join(folder, path))].flatMap((path) => {
      const document = session.files.documentAt(path);
      const text = document?.getText() ?? '';
      if (!document || text.length > MAX_SKILL_BYTES) return [];
      const edits = [
        ...(path === skillFile ? nameEdits(skillFile, text, moves) : []),
        ...mentionEdits({ path, text, skillFile, files }, moves),
      ].map(({ start, end, text: newText }) => ({
        range: { start: document.positionAt(start), end: document.positionAt(end) },
        newText,
      }));
      return { document, edits };
    });
  });
}

/** Renaming a path where it is mentioned renames the file too. */
function renameResource(session: Session, { textDocument, position, newName }: RenameParams): WorkspaceEdit | null {
  const skill = session.files.readable(textDocument.uri);
  const resource = skill && resourceAt(skill, skill.offsetOf(position));
  if (!skill || !resource?.written) return null;
  const [from, to] = [resource.found.path, joined('.', newName.trim())];
  if (from === to) return null;
  if (isAbsolute(newName.trim()) || [from, to].some((path) => /^\.\.?(\/|$)/.test(path))) {
    const message = t('Only paths inside the skill can be renamed here.', '这里只能重命名技能文件夹内的路径。');
    throw new ResponseError(LSPErrorCodes.RequestFailed, message);
  }
  const taken = locate(skill.snapshot.files, to);
  if (taken && taken.path !== from) {
    throw new ResponseError(LSPErrorCodes.RequestFailed, t('That path exists already.', '该路径已存在。'));
  }
  const { folder } = skill;
  const edits = editsFor(session, [{ from: join(folder, from), to: join(folder, to) }]);
  return workspaceEdit(session, edits, { folder, changes: [{ kind: 'rename', from, to }] });
}

export function serveRename(session: Session): void {
  const { connection, files } = session;
  connection.workspace.onWillRenameFiles((params) => {
    const moves = params.files.flatMap(({ oldUri, newUri }) => {
      const [from, to] = [pathOf(oldUri), pathOf(newUri)];
      return from && to ? { from, to } : [];
    });
    const changed = editsFor(session, moves);
    return changed.some(({ edits }) => edits.length > 0) ? workspaceEdit(session, changed) : null;
  });
  connection.onPrepareRename(({ textDocument, position }) => {
    const skill = files.readable(textDocument.uri);
    const resource = skill && resourceAt(skill, skill.offsetOf(position));
    return skill && resource?.written ? { range: skill.rangeOf(resource), placeholder: resource.found.path } : null;
  });
  connection.onRenameRequest((params) => renameResource(session, params));
}
