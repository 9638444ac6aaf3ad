import { writeWhole } from '../workspace/files/write-file';

/** Writes what the user chose to save in the editor. */
export function saveFile({ path, base64 }: { path: string; base64: string }): void {
  writeWhole(path, Buffer.from(base64, 'base64'));
}
