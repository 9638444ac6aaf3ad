import { isUtf8 } from 'node:buffer';
import { closeSync, existsSync, openSync, readFileSync, readSync } from 'node:fs';
import { t } from '../locale';
import { UserError } from '../user-error';

/** A UTF-8 file's text, without its byte-order mark. */
export function readText(path: string): string {
  return new TextDecoder().decode(readFileSync(path));
}

/** A file's text as it was saved, byte-order mark and all. Another encoding is refused, where `readText` garbles it. */
export function exactText(path: string, bytes: Buffer = readFileSync(path)): string {
  if (isUtf8(bytes) && !bytes.includes(0)) return bytes.toString();
  throw new UserError(t(`${path} is not UTF-8 text. Save it as UTF-8.`, `${path} 不是 UTF-8 文本。请另存为 UTF-8。`));
}

/** The text of a file that its owner may have written by hand, or not at all, without its byte-order mark. */
export function optionalText(path: string): string {
  return existsSync(path) ? exactText(path).replace(/^\uFEFF/, '') : '';
}

/** The first few characters of a file of any size: enough to tell its kind. */
export function startOf(path: string): string {
  const start = Buffer.alloc(32);
  const file = openSync(path, 'r');
  try {
    return start.toString('utf8', 0, readSync(file, start));
  } finally {
    closeSync(file);
  }
}
