import { lstat, readFile } from 'node:fs/promises';
import { join } from 'node:path';
import type { CaseFile } from '../../workspace/cases/case';
import { documentKind, readDocument } from '../../workspace/documents/read-document';
import type { OutputFile, Run } from '../records/evaluation';
import type { KeptFiles } from '../records/kept-files';
import { withoutOwnKeys, withoutSecrets } from '../runners/secrets';
import { entriesUnder } from './task-folder';

export const MAX_FILES = 200;
const LARGEST_TEXT_BYTES = 100_000;
const ALL_TEXT_BYTES = 1_000_000;
const LARGEST_KEPT_BYTES = 10 * 2 ** 20;
const ALL_KEPT_BYTES = 25 * 2 ** 20;
const MAX_DOCUMENTS = 10;
const OWNER_RUN_BIT = 0o100;

/** The kinds that models take, by their first bytes. None of them can hold a script. */
const IMAGE_SIGNATURES = {
  'image/png': /^\x89PNG\r\n/,
  'image/jpeg': /^\xff\xd8\xff/,
  'image/gif': /^GIF8[79]a/,
  'image/webp': /^RIFF.{4}WEBP/s,
};

interface Examined extends Pick<OutputFile, 'text' | 'documentText' | 'image' | 'unreadable'> {
  /** What may be stored of it: a text with its secrets hidden, and nothing of another file that holds one. */
  safe?: Buffer;
}

async function examine(path: string, content: Buffer, mayReadDocument: boolean): Promise<Examined> {
  const kind = documentKind(path);
  const raw = content.toString('latin1');
  const image = Object.entries(IMAGE_SIGNATURES).find(([, signature]) => signature.test(raw))?.[0];
  if (!kind && !image && !content.includes(0)) {
    const written = content.toString();
    const text = withoutSecrets(written);
    return { text, safe: text === written ? content : Buffer.from(text) };
  }
  // Windows' tools write text with a zero byte after each letter.
  const bare = raw.replaceAll('\0', '');
  const hide = kind || image ? withoutOwnKeys : withoutSecrets;
  const safe = hide(bare) === bare ? content : undefined;
  if (!kind) return { image, safe };
  if (!mayReadDocument) return { unreadable: 'too-large' };
  const reading = await readDocument(kind, content);
  if ('fault' in reading) return { unreadable: reading.fault, safe };
  const documentText = withoutSecrets(reading.text);
  return { documentText, safe: documentText === reading.text ? safe : undefined };
}

async function isUntouched(path: string, bytes: number, input: CaseFile | undefined): Promise<boolean> {
  if (!input) return false;
  const original = 'content' in input ? Buffer.from(input.content) : await readFile(input.source);
  return original.length === bytes && original.equals(await readFile(path));
}

interface Collection {
  inputs: CaseFile[];
  isFromSetup?(path: string): boolean;
  /** Without it, nothing is kept but the text. */
  keptFiles?: KeptFiles;
}

/** What the agent made or changed, and what else its folder held. Links are not followed: one could lead anywhere. */
export async function collectFiles(
  folder: string,
  { inputs, isFromSetup, keptFiles }: Collection,
): Promise<Pick<Run, 'files' | 'folder'>> {
  const files: OutputFile[] = [];
  const rest: NonNullable<Run['folder']> = { inputs: [], fromSetup: [], folders: [], notKept: [] };
  const room = { text: ALL_TEXT_BYTES, kept: ALL_KEPT_BYTES, documents: MAX_DOCUMENTS };

  const collect = async (path: string, bytes: number, mode: number): Promise<OutputFile> => {
    const fits = bytes <= Math.min(room.kept, LARGEST_KEPT_BYTES);
    const content = fits ? await readFile(join(folder, path)).catch(() => undefined) : undefined;
    const { safe, ...seen }: Examined = content
      ? await examine(path, content, documentKind(path) !== undefined && room.documents-- > 0)
      : { unreadable: 'too-large' };
    if (safe) room.kept -= bytes;
    if (!safe || safe !== content) rest.notKept.push(path);
    const file = {
      path,
      bytes,
      kept: safe && keptFiles?.keep(safe),
      executable: mode & OWNER_RUN_BIT ? true : undefined,
    };
    const textBytes = Buffer.byteLength(seen.text ?? seen.documentText ?? '');
    if (textBytes > Math.min(room.text, LARGEST_TEXT_BYTES)) return { ...file, unreadable: 'too-large' };
    room.text -= textBytes;
    return { ...file, ...seen };
  };

  const entries = entriesUnder(folder).sort((a, b) => (a.path < b.path ? -1 : 1));
  // The agent's own work has the first claim on the room.
  for (const { path, kind } of entries.sort(
    (a, b) => Number(isFromSetup?.(a.path)) - Number(isFromSetup?.(b.path)) || 0,
  )) {
    const isFull = files.length + rest.fromSetup.length >= MAX_FILES;
    const entry = kind === 'file' && !isFull ? await lstat(join(folder, path)).catch(() => undefined) : undefined;
    const input = inputs.find(({ target }) => target === path);
    if (kind === 'folder') rest.folders.push(path);
    else if (!entry?.isFile()) rest.notKept.push(path);
    else if (await isUntouched(join(folder, path), entry.size, input).catch(() => false)) rest.inputs.push(path);
    else if (!isFromSetup?.(path)) files.push(await collect(path, entry.size, entry.mode));
    else {
      const { kept, executable } = await collect(path, entry.size, entry.mode);
      rest.fromSetup.push({ path, kept, executable });
    }
  }
  const isListable = rest.notKept.length + rest.folders.length <= MAX_FILES;
  return { files, folder: keptFiles && isListable ? rest : undefined };
}
