import { homedir } from 'node:os';
import { withoutSecrets } from '../evaluation/runners/secrets';
import { redactSecrets } from '../rubric/safety/secrets';

export const HIDDEN = '[hidden]';

/** `/root/` in `src/root/a.ts` is nobody's home. The `n` of an escaped line feed is no part of a path. */
const ENDS_IN_A_PATH = /(?<!\\)[\w.-]$/;

/** For text that goes into git or to a model: no keys, and no path that names the user. */
export function withoutPrivate(text: string): string {
  const hidden = redactSecrets(withoutSecrets(text), HIDDEN);
  if (homedir().length <= 1) return hidden;
  return hidden.replaceAll(homedir(), (home, at: number) => {
    const [before, after] = [hidden.slice(Math.max(0, at - 2), at), hidden.charAt(at + home.length)];
    return /[\\/]/.test(after) && !ENDS_IN_A_PATH.test(before) ? '~' : home;
  });
}

/** Puts the home folder back, for a command that no shell will read. */
export function withHome(text: string): string {
  return text.replace(/(?<![\w.-])~(?=[\\/])/g, () => homedir());
}
