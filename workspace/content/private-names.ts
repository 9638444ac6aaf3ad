import { hasCaseFileName } from '../cases/places';
import { SETTINGS_FILE } from '../project';
import { FOREIGN_FOLDERS } from '../skills';
import { isTemporaryFile } from './litter';

/** Where the formats that we read keep answers and past results. */
const ANSWERS = /^(evals|(benchmark|grading)\.json)$/i;

/** Whether a file or folder of this name, at any depth of a skill, is kept from an agent. */
export function isPrivate(name: string): boolean {
  return (
    FOREIGN_FOLDERS.has(name) ||
    name === SETTINGS_FILE ||
    isTemporaryFile(name) ||
    ANSWERS.test(name) ||
    hasCaseFileName(name)
  );
}
