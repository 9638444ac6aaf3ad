import { redactSecrets } from '../../rubric/safety/secrets';

const HIDDEN = '[hidden]';
const SECRET_VARIABLE = /(^|_)(API_?KEY|KEY|TOKEN|SECRET|PASSWORD|PASSWD)$/i;
/** A shorter value, such as the `ollama` or `none` that local servers take as a key, is also an ordinary word. */
const SHORTEST_SECRET = 8;
/** As in `POSTGRES_PASSWORD=postgres`. Hiding it in an answer would fail a check that looks for the word. */
const PLAIN_WORD = /^[a-z_]{1,15}$/;

const learnt = new Set<string>();

/** Marks as secret the values of those variables whose names say that they are. */
export function learnSecrets(variables: NodeJS.ProcessEnv): void {
  for (const [name, value = ''] of Object.entries(variables)) {
    const secret = value.trim();
    const isWord = PLAIN_WORD.test(secret) && !/API_?KEY$/i.test(name);
    if (SECRET_VARIABLE.test(name) && secret.length >= SHORTEST_SECRET && !isWord) learnt.add(secret);
  }
}

/** Hides this process's own keys and nothing else, so that text which is still to be graded keeps its meaning. */
export function withoutOwnKeys(text: string): string {
  learnSecrets(process.env);
  const longestFirst = [...learnt].sort((a, b) => b.length - a.length);
  return longestFirst.reduce((rest, secret) => rest.replaceAll(secret, HIDDEN), text);
}

/** Also hides whatever has the shape of a key. For anything that is stored or shown. */
export function withoutSecrets(text: string): string {
  return redactSecrets(withoutOwnKeys(text), HIDDEN);
}
