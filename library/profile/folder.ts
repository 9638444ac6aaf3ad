import { homedir } from 'node:os';
import { join } from 'node:path';

/** Where Skillgauge keeps what belongs to the person, not to a project. */
export function personalFolder(): string {
  return process.env.SKILLGAUGE_HOME || join(homedir(), '.skillgauge');
}

export function profileFolder(): string {
  return join(personalFolder(), 'profile');
}
