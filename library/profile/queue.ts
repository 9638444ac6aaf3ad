import { createHash } from 'node:crypto';
import { existsSync, mkdirSync, readdirSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import * as z from 'zod';
import { parseJson } from '../../workspace/files/json-file';
import { privateFolder } from '../../workspace/files/private-folder';
import { readText } from '../../workspace/files/text-file';
import { writeWhole } from '../../workspace/files/write-file';
import { profileFolder } from './folder';

const queuedSchema = z.object({ version: z.literal(1), transcript: z.string(), session: z.string(), at: z.string() });

/** A conversation that has ended. Only its transcript's path is kept, never a copy. */
export type Queued = z.infer<typeof queuedSchema>;

const queueFolder = (): string => join(profileFolder(), 'queue');

/** One file a session, so that sessions which end together need no lock, and one that is resumed waits once. */
function entryPath(session: string): string {
  return join(queueFolder(), `${createHash('sha256').update(session).digest('hex').slice(0, 16)}.json`);
}

export function enqueue(transcript: string, session: string = transcript): void {
  privateFolder(profileFolder());
  mkdirSync(queueFolder(), { recursive: true });
  const entry: Queued = { version: 1, transcript, session, at: new Date().toISOString() };
  writeWhole(entryPath(session), JSON.stringify(entry), { mode: 0o600, flush: false });
}

/** Oldest first. An entry of a later version waits for that version. */
export function queued(): Queued[] {
  const names = existsSync(queueFolder()) ? readdirSync(queueFolder()) : [];
  return names
    .filter((name) => name.endsWith('.json'))
    .map((name) => parseJson(readText(join(queueFolder(), name)), queuedSchema))
    .flatMap((parsed) => (parsed.ok ? parsed.value : []))
    .sort((a, b) => a.at.localeCompare(b.at));
}

export function dequeue({ session }: Queued): void {
  rmSync(entryPath(session), { force: true });
}
