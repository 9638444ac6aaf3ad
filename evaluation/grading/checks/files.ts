import { existsSync, readFileSync, realpathSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { globSync } from 'tinyglobby';
import type { FileCheck } from '../../../workspace/cases/case';
import { isGlob } from '../../../workspace/cases/checks';
import { isWithin } from '../../../workspace/cases/places';
import { t } from '../../../workspace/locale';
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

export function fileOutcome(check: FileCheck, folder: string): Outcome {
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
    const quote = search(check, new TextDecoder().decode(readFileSync(join(folder, path))));
    if (quote !== undefined)
      return { passed: wanted, evidence: t(`Found in ${path}: ${quote}`, `在 ${path} 中找到：${quote}`) };
  }
  const names = quoted(files.join(', '));
  return { passed: !wanted, evidence: t(`Not in ${names}.`, `${names} 中没有。`) };
}
