import { homedir } from 'node:os';
import { withoutSecrets } from '../evaluation/runners/secrets';
import { redactSecrets } from '../rubric/safety/secrets';

/** For text that goes into git or to a model: no keys, and no path that names the user. */
export function withoutPrivate(text: string): string {
  const hidden = redactSecrets(withoutSecrets(text), '[hidden]');
  return homedir().length > 1 ? hidden.replaceAll(`${homedir()}/`, '~/').replaceAll(`${homedir()}\\`, '~\\') : hidden;
}
