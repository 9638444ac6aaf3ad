import { existsSync, statSync } from 'node:fs';
import { link, symlink } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { parse as parseToml, TomlError } from 'smol-toml';
import type * as z from 'zod';
import { parseJson, valueOrThrow } from '../../../workspace/files/json-file';
import { readText } from '../../../workspace/files/text-file';
import { t } from '../../../workspace/locale';
import { UserError } from '../../../workspace/user-error';
import { works } from '../mocks/mounts';

/** The parser's own message quotes the lines around the fault, where a key may be. */
function tomlAsJson(path: string, text: string): string {
  try {
    return JSON.stringify(parseToml(text));
  } catch (error) {
    const where = error instanceof TomlError ? `${path}:${error.line}:${error.column}` : path;
    throw new UserError(t(`${where}: this is not valid TOML.`, `${where}：这不是有效的 TOML。`));
  }
}

/** The part of an agent's settings file that `schema` names: how it logs in, and to what. */
export function readUserSettings<Settings>(path: string, schema: z.ZodType<Settings>): Settings {
  const text = (existsSync(path) && readText(path).trimEnd()) || '';
  return parseUserSettings(path, path.endsWith('.toml') ? tomlAsJson(path, text) : text || '{}', schema);
}

export function parseUserSettings<Settings>(source: string, json: string, schema: z.ZodType<Settings>): Settings {
  return valueOrThrow(parseJson(json, schema), source, json);
}

/** Links, so that no login is copied and a refreshed token lands in the user's own file. */
export async function shareLogin(names: string[], usersFolder: string, ourFolder: string): Promise<void> {
  // A symbolic link needs a privilege on Windows.
  const makeLink = process.platform === 'win32' ? link : symlink;
  for (const name of names) {
    if (existsSync(join(usersFolder, name))) await makeLink(join(usersFolder, name), join(ourFolder, name));
  }
}

/** A hard link cannot leave its drive, so a home that shares a login must be made on the login's drive. */
export function scratchRootFor(usersFolder: string): string | undefined {
  const isApart =
    process.platform === 'win32' && existsSync(usersFolder) && statSync(usersFolder).dev !== statSync(tmpdir()).dev;
  return isApart ? join(usersFolder, 'skillgauge-work') : undefined;
}

/** Starts the kind of sandbox that agents use on Linux. */
export const SANDBOX_PROBE = 'bwrap --unshare-all --ro-bind / / --proc /proc --dev /dev true'.split(' ');

/** macOS has a sandbox built in. Linux needs bubblewrap, which containers and AppArmor often leave unable to work. */
export async function canSandbox(): Promise<boolean> {
  return process.platform === 'darwin' || works(SANDBOX_PROBE);
}
