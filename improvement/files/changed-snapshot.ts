import { joined } from '../../rubric/resources/locate';
import type { SkillSnapshot } from '../../rubric/snapshot';
import { type Change, textIn } from './changes';

/** The skill as the linter would see it after some changes, none of which is written. */
export function changedSnapshot(snapshot: SkillSnapshot, changes: Change[]): SkillSnapshot {
  const { files } = snapshot;
  const changeAt = (path: string): Change | undefined => changes.find((change) => change.path === joined('.', path));
  const list = (folder: string): readonly string[] | undefined => {
    const prefix = folder === '.' ? '' : `${folder}/`;
    const inside = changes.filter(({ path }) => path.startsWith(prefix));
    if (inside.length === 0) return files.list(folder);
    const entries = new Set(files.list(folder));
    for (const { path, after } of inside) {
      if (after) entries.add(path.slice(prefix.length).replace(/\/.*/, '/'));
      else entries.delete(path.slice(prefix.length));
    }
    return [...entries].sort();
  };
  const read = (path: string): string | undefined => {
    const change = changeAt(path);
    return change ? change.after && textIn(change.after) : files.read(path);
  };
  // Windows has no mode on the disk, so git's index is the only witness there.
  const isExecutable = (path: string): boolean | undefined =>
    (process.platform === 'win32' ? undefined : changeAt(path)?.after?.executable) ?? files.isExecutable?.(path);
  return { ...snapshot, files: { ...files, list, read, isExecutable } };
}
