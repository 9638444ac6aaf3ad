import { randomBytes } from 'node:crypto';
import {
  accessSync,
  chmodSync,
  chownSync,
  constants,
  existsSync,
  lstatSync,
  mkdirSync,
  readFileSync,
  readlinkSync,
  realpathSync,
  renameSync,
  rmSync,
  type Stats,
  statSync,
  truncateSync,
  writeFileSync,
} from 'node:fs';
import { dirname, join, resolve } from 'node:path';
import { t } from '../locale';
import { messageOf, systemCause, UserError } from '../user-error';

interface WriteOptions {
  /** The permissions of a new file. One that exists keeps its own. */
  mode?: number;
  /** Whether to wait until the disk has the bytes. */
  flush?: boolean;
}

/** A file may be writable where it cannot be replaced: in a read-only folder, as a mount, or held open on Windows. */
const CANNOT_REPLACE = new Set(['EACCES', 'EPERM', 'EBUSY']);

const codeOf = (error: unknown): string => (error as NodeJS.ErrnoException).code ?? '';

/** The file that a path leads to, even through a link whose target does not exist yet. */
function targetOf(path: string): string {
  if (!lstatSync(path, { throwIfNoEntry: false })?.isSymbolicLink()) return path;
  return targetOf(resolve(realpathSync.native(dirname(path)), readlinkSync(path)));
}

function replace(path: string, content: Buffer, old: Stats | undefined, { mode, flush = true }: WriteOptions): void {
  const temporary = join(dirname(path), `.skillgauge-${randomBytes(6).toString('hex')}.tmp`);
  try {
    writeFileSync(temporary, content, { flag: 'wx', mode: old?.mode ?? mode, flush });
    if (old) {
      const made = statSync(temporary);
      if (made.uid !== old.uid || made.gid !== old.gid) chownSync(temporary, old.uid, old.gid);
      if (made.mode !== old.mode) chmodSync(temporary, old.mode);
    }
    renameSync(temporary, path);
  } catch (error) {
    if (existsSync(temporary)) rmSync(temporary);
    throw error;
  }
}

/** The file is never emptied first, so the old bytes still have their room if they must be put back. */
function overwrite(path: string, content: Buffer): void {
  const before = readFileSync(path);
  const put = (bytes: Buffer): void => {
    writeFileSync(path, bytes, { flag: 'r+', flush: true });
    truncateSync(path, bytes.length);
  };
  try {
    put(content);
  } catch (error) {
    put(before);
    throw error;
  }
}

function write(path: string, content: Buffer, options: WriteOptions): void {
  const old = statSync(path, { throwIfNoEntry: false });
  if (old) accessSync(path, constants.W_OK);
  else mkdirSync(dirname(path), { recursive: true });
  // Replacing a file would separate it from its other hard links.
  if (old?.isFile() && old.nlink > 1) overwrite(path, content);
  else {
    try {
      replace(targetOf(path), content, old, options);
    } catch (error) {
      if (!old || !CANNOT_REPLACE.has(codeOf(error))) throw error;
      overwrite(path, content);
    }
  }
}

/**
 * The one way to write a user's file: whole or not at all, keeping its mode, its owner and the links to it.
 * It makes the file's folder where there is none.
 */
export function writeWhole(path: string, content: string | Buffer, options: WriteOptions = {}): void {
  try {
    write(path, Buffer.from(content), options);
  } catch (error) {
    const failed = t(`${path} could not be written, and is unchanged.`, `无法写入 ${path}，它未被改动。`);
    throw new UserError(`${failed} ${systemCause(error) ?? messageOf(error)}`);
  }
}
