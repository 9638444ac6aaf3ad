import { isUtf8 } from 'node:buffer';
import { existsSync, readFileSync } from 'node:fs';
import { t } from '../../workspace/locale';
import { Refusal } from '../../workspace/refusal';

/** The text of a file of the user's that may be written back, which would destroy whatever was misread. */
export function ownText(path: string): string {
  if (!existsSync(path)) return '';
  const bytes = readFileSync(path);
  if (isUtf8(bytes) && !bytes.includes(0)) return bytes.toString();
  throw new Refusal(t(`${path} is not UTF-8 text. Save it as UTF-8.`, `${path} 不是 UTF-8 文本。请另存为 UTF-8。`));
}
