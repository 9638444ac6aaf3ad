import { existsSync, lstatSync, readdirSync, realpathSync } from 'node:fs';
import { join } from 'node:path';
import { gitIgnoreTest } from '../../workspace/content/git-ignore';
import { isPrivate } from '../../workspace/content/private-names';
import { isSkillFile } from '../../workspace/skills';

const NEW_PATH = /^(scripts|references|assets)\/[\p{L}\p{N}_][\p{L}\p{N}_.-]{0,80}\.[a-z\d]{1,10}$/iu;

/** Some disks ignore letter case, so a name that differs only in that is taken. */
function isFreeIn(skillFolder: string, path: string): boolean {
  const [folder = '', name = ''] = path.split('/');
  const parent = join(skillFolder, folder);
  if (!existsSync(parent)) return true;
  return (
    lstatSync(parent).isDirectory() && readdirSync(parent).every((each) => each.toLowerCase() !== name.toLowerCase())
  );
}

/** Whether a model may add a file: one that replaces none in the author's folder or its copy, and that an agent would get. */
export function mayAddFile(path: string, authorFolder: string, workFolder: string): boolean {
  const home = realpathSync.native(authorFolder);
  return (
    NEW_PATH.test(path) &&
    !isSkillFile(path) &&
    !path.split('/').some(isPrivate) &&
    [authorFolder, workFolder].every((folder) => isFreeIn(folder, path)) &&
    !gitIgnoreTest(home)(join(home, path))
  );
}
