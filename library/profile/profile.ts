import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { lineEndOf } from '../../rubric/lines';
import { redactSecrets } from '../../rubric/safety/secrets';
import { privateFolder } from '../../workspace/files/private-folder';
import { optionalText } from '../../workspace/files/text-file';
import { writeWhole } from '../../workspace/files/write-file';
import { t } from '../../workspace/locale';
import { projectRoot } from '../../workspace/project';
import { kindOf } from '../../workspace/skills';
import { UserError } from '../../workspace/user-error';
import { profileFolder } from './folder';

/** The profile is capped because it is added to every session's prompt. */
export const MAX_PROFILE_CHARACTERS = 2000;

const FILE_NAMES = ['WHO_AM_I.md', 'SOUL.md'] as const;
const TRACE_MARK = /<!--\s*insight\s+([\da-f]+)\s*-->/;

export interface ProfileLine {
  /** From 1. */
  number: number;
  text: string;
  /** The insight that it came from. Absent on a line that the user wrote. */
  insight?: string;
}

function profileIn(folder: string): string | undefined {
  return FILE_NAMES.map((name) => join(folder, name)).find((path) => kindOf(path) === 'file');
}

export function profilePath(): string {
  return profileIn(profileFolder()) ?? join(profileFolder(), FILE_NAMES[0]);
}

const splitLines = (text: string): string[] => text.split(/(?<=\n|\r(?!\n))/);

export function profileLines(path: string = profilePath()): ProfileLine[] {
  return splitLines(optionalText(path))
    .map((line, index) => ({
      number: index + 1,
      text: line.replace(TRACE_MARK, '').trimEnd(),
      insight: TRACE_MARK.exec(line)?.[1],
    }))
    .filter(({ text }) => text);
}

export function sizeOf(lines: { text: string }[]): number {
  return lines.reduce((sum, { text }) => sum + [...text].length + 1, 0);
}

function save(text: string): void {
  privateFolder(profileFolder());
  writeWhole(profilePath(), text, { mode: 0o600 });
}

/** The profile's path, with an empty file there if it had none. */
export function ensureProfile(): string {
  if (!existsSync(profilePath())) save('');
  return profilePath();
}

export function addLine(insight: string, wording: string): void {
  const lines = profileLines();
  if (lines.some((line) => line.insight === insight)) return;
  const text = `- ${wording}`;
  if (sizeOf([...lines, { text }]) > MAX_PROFILE_CHARACTERS) {
    throw new UserError(
      t(
        `The profile would pass its ${MAX_PROFILE_CHARACTERS} characters. Remove a line first.`,
        `个人档案将超过 ${MAX_PROFILE_CHARACTERS} 个字符的上限。请先删除一行。`,
      ),
    );
  }
  const old = optionalText(profilePath());
  const eol = lineEndOf(old);
  save(`${old}${/[^\r\n]$/.test(old) ? eol : ''}${text} <!-- insight ${insight} -->${eol}`);
}

export function removeLine({ number }: ProfileLine): void {
  save(
    splitLines(optionalText(profilePath()))
      .toSpliced(number - 1, 1)
      .join(''),
  );
}

/** What a model is told of the user: their profile, then the project's own file, up to the cap and without secrets. */
export function preferences(folder: string): string {
  const paths = new Set([profilePath(), profileIn(projectRoot(folder))]);
  const text = [...paths].flatMap((path) => (path ? profileLines(path) : [])).map((line) => line.text);
  const all = [...redactSecrets(text.join('\n').slice(0, MAX_PROFILE_CHARACTERS * 10), '[hidden]')];
  if (all.length <= MAX_PROFILE_CHARACTERS) return all.join('');
  // Cut at a line end, because half a line can say the opposite of the whole.
  const end = all.lastIndexOf('\n', MAX_PROFILE_CHARACTERS);
  return all.slice(0, end < 0 ? MAX_PROFILE_CHARACTERS : end).join('');
}
