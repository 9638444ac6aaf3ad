import { join } from 'node:path';
import { folderWith, writeFiles } from '../../support/folder';

/** The folder of a skill with these files, beside a file that no case may reach. */
export function tideSkill(files: Record<string, string | Uint8Array> = {}) {
  const skill = join(folderWith({ 'secret.txt': 'secret' }), 'tides');
  writeFiles(skill, {
    'SKILL.md': '---\nname: tides\ndescription: Tide times.\n---\nLow tide is at 06:40.\n',
    ...files,
  });
  return skill;
}
