import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import type { Command } from 'vscode-languageserver';
import { URI } from 'vscode-uri';
import type { Fix } from '../../rubric/finding';
import { writeWhole } from '../../workspace/files/write-file';
import { BYTE_ORDER_MARK, type CheckedSkill } from '../checked-skill';
import type { Session } from '../session';

const REMOVE_MARK = 'skillgauge.removeByteOrderMark';
const USE_LINE_FEEDS = 'skillgauge.useLineFeeds';
export const BYTE_COMMANDS = [REMOVE_MARK, USE_LINE_FEEDS];

/**
 * No edit can reach a byte-order mark or a line end, which editors hide, so a fix to one becomes a command. Its first
 * argument is the file that it rewrites.
 */
export function byteCommand(skill: CheckedSkill, { title, edits, path }: Fix): Command | undefined {
  const { uri } = skill.document;
  if (path === undefined) {
    const removesMark = skill.hidesMark && edits.length === 1 && edits[0]?.start === 0 && edits[0].end === 1;
    return removesMark ? { title, command: REMOVE_MARK, arguments: [uri] } : undefined;
  }
  const text = skill.snapshot.files.read(path) ?? '';
  if (!edits.every(({ start, end }) => text.slice(start, end) === '\r')) return undefined;
  return { title, command: USE_LINE_FEEDS, arguments: [URI.file(join(skill.folder, path)).toString(), uri] };
}

function removeMark({ files }: Session, uri: string): void {
  const skill = files.skill(uri);
  if (skill?.hidesMark) writeWhole(skill.path, readFileSync(skill.path).subarray(Buffer.byteLength(BYTE_ORDER_MARK)));
}

/** Only a file for which the skill's findings offer this is touched. */
function useLineFeeds({ files }: Session, uri: string, skillUri: string): void {
  const skill = files.skill(skillUri);
  const fixes = skill?.findings.flatMap((finding) => finding.fixes()) ?? [];
  if (!skill || !fixes.some((fix) => fix.path && byteCommand(skill, fix)?.arguments?.[0] === uri)) return;
  const { fsPath } = URI.parse(uri);
  // Latin-1 gives every other byte back as it was.
  writeWhole(fsPath, Buffer.from(readFileSync(fsPath, 'latin1').replaceAll('\r\n', '\n'), 'latin1'));
}

export function serveByteFixes(session: Session): void {
  session.connection.onExecuteCommand(({ command, arguments: [uri, skillUri] = [] }) => {
    if (command === REMOVE_MARK) removeMark(session, String(uri));
    else if (command === USE_LINE_FEEDS) useLineFeeds(session, String(uri), String(skillUri));
    session.files.forget();
  });
}
