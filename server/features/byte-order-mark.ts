import { readFileSync } from 'node:fs';
import type { Command } from 'vscode-languageserver';
import type { Fix } from '../../rubric/finding';
import { writeWhole } from '../../workspace/write-file';
import { BYTE_ORDER_MARK, type CheckedSkill } from '../checked-skill';
import type { Session } from '../session';

export const REMOVE_MARK = 'skillgauge.removeByteOrderMark';

/** No edit can reach a mark that the editor hides, so a fix that removes it becomes a command. */
export function markCommand(skill: CheckedSkill, { title, edits }: Fix): Command | undefined {
  const removesMark = skill.hidesMark && edits.length === 1 && edits[0]?.start === 0 && edits[0].end === 1;
  return removesMark ? { title, command: REMOVE_MARK, arguments: [skill.document.uri] } : undefined;
}

export function serveMarkRemoval({ connection, files }: Session): void {
  connection.onExecuteCommand(({ command, arguments: [uri] = [] }) => {
    const skill = command === REMOVE_MARK ? files.skill(String(uri)) : undefined;
    if (!skill?.hidesMark) return;
    writeWhole(skill.path, readFileSync(skill.path).subarray(Buffer.byteLength(BYTE_ORDER_MARK)));
    files.forget([skill.document.uri]);
  });
}
