import { isUtf8 } from 'node:buffer';
import { existsSync, readFileSync, realpathSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { globSync } from 'tinyglobby';
import type { FileCheck } from '../../../workspace/cases/case';
import { isGlob } from '../../../workspace/cases/checks';
import { isWithin } from '../../../workspace/cases/places';
import { documentKind, readDocument } from '../../../workspace/documents/read-document';
import { t } from '../../../workspace/locale';
import { unreadableText } from '../../records/wording';
import { AGENT_FOLDERS } from '../../running/task-folder';
import type { Outcome } from './outcome';
import { quoted, search } from './text';

const LARGEST_MEGABYTES = 20;

/** The paths that exist in the run's folder. A link that leads out of it counts as absent, and is never read. */
function pathsAt(pattern: string, folder: string): string[] {
  if (!existsSync(folder)) return [];
  const ignore = [...AGENT_FOLDERS, '.git'].map((name) => `${name}/**`);
  const options = {
    cwd: folder,
    dot: true,
    onlyFiles: false,
    followSymbolicLinks: false,
    expandDirectories: false,
    ignore,
  };
  const named = isGlob(pattern) ? globSync(pattern, options).sort() : [pattern];
  // The folder itself is not resolved: its path is real, unless the agent has put a link in its place.
  return named.filter(
    (path) => existsSync(join(folder, path)) && isWithin(folder, realpathSync.native(join(folder, path))),
  );
}

/** A document's words are packed, so a search of its bytes would find none. One that only bears such a name is text. */
async function textOf(path: string, folder: string): Promise<string | Outcome> {
  const [content, kind] = [readFileSync(join(folder, path)), documentKind(path)];
  const reading = kind && (await readDocument(kind, content));
  if (reading && 'text' in reading) return reading.text;
  if (!reading || (reading.fault === 'damaged' && isUtf8(content))) return new TextDecoder().decode(content);
  const cause = unreadableText({ unreadable: reading.fault });
  // A broken document is the agent's failure, as a missing one is.
  if (reading.fault === 'damaged') return { passed: false, evidence: `${path}: ${cause}` };
  return { error: t(`Ungraded: ${path} cannot be read. ${cause}`, `未评分：无法读取 ${path}。${cause}`) };
}

export async function fileOutcome(check: FileCheck, folder: string): Promise<Outcome> {
  const paths = pathsAt(check.path, folder);
  const absent = t('There is no such file.', '没有这个文件。');
  if (!('value' in check)) {
    const there = isGlob(check.path) ? quoted(paths.join(', ')) : t('It is there.', '文件存在。');
    return { passed: paths.length > 0 === (check.type === 'file-exists'), evidence: paths.length > 0 ? there : absent };
  }
  const files = paths.filter((path) => statSync(join(folder, path)).isFile());
  if (files.length === 0) return { passed: false, evidence: absent };
  const wanted = !check.type.includes('-not-');
  for (const path of files) {
    if (statSync(join(folder, path)).size > LARGEST_MEGABYTES * 2 ** 20) {
      return {
        error: t(
          `${path} is larger than the ${LARGEST_MEGABYTES} MB that ${check.type} reads. Use a command check.`,
          `${path} 超过了 ${check.type} 可读取的 ${LARGEST_MEGABYTES} MB。请改用 command 检查。`,
        ),
      };
    }
    const text = await textOf(path, folder);
    if (typeof text !== 'string') return text;
    const quote = search(check, text);
    if (quote !== undefined)
      return { passed: wanted, evidence: t(`Found in ${path}: ${quote}`, `在 ${path} 中找到：${quote}`) };
  }
  const names = quoted(files.join(', '));
  return { passed: !wanted, evidence: t(`Not in ${names}.`, `${names} 中没有。`) };
}
