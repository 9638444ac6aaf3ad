import { redactSecrets } from '../../rubric/safety/secrets';

export const HIDDEN = '[hidden]';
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

const SECRET_NAME = /(?:key|token|secret|passw(?:or)?d|passphrase|auth|authorization|credentials?)/.source;
/** Too short or too common to be told by their ending, as in `bypass=1`. */
const SECRET_WORD = /(?:_(?:pass|pwd|pat)|secret_key\w+|[?&][\w-]*sig(?:nature)?)/.source;
const SCHEME = /(?:Basic|Bearer|Bot|Token|ApiKey) /.source;
/** Within a quoted command or JSON, a quotation mark is escaped. */
const QUOTE = /(?:\\*["'])?/.source;
const VALUE = /(?:\\*"(?<double>[^"]*[^"\\])\\*"|'(?<single>[^']+)'|(?<bare>[^\s"'&;]+))/.source;
/** An option that takes a key only for some programs, as `-p` does. */
const optionOf = (program: string, option: string): string =>
  String.raw`\s(?=-)(?<=\b(?:${program})\b[^\n;&|]{0,200})(?:${option})`;
/** What leads up to a key in a command line, an address or an env file. */
const LEADS = [
  String.raw`(?<![\w-])--?[\w-]*${SECRET_NAME}\s+(?!-)`,
  String.raw`(?:${SECRET_NAME}|${SECRET_WORD})${QUOTE}\s*[=:]\s*(?!\s|${QUOTE}${SCHEME})`,
  String.raw`\bBearer |authorization${QUOTE}\s*[=:]\s*${QUOTE}${SCHEME}`,
  String.raw`\bset\s+\S*${SECRET_NAME}\s+(?!-)`,
  String.raw`\s(?:-u\s*|--user[\s=]+)["']?[\w.@-]+:`,
  String.raw`\s-k\s+(?=[\w-]{16})`,
  optionOf('mysql\\w*|mariadb', '-p(?=\\S)'),
  optionOf('login|sshpass', '-p\\s*'),
  optionOf('redis-cli', '-a\\s+'),
  optionOf('secret set', '(?:-b|--body)[\\s=]+'),
  optionOf('curl', '(?:-b|--cookie)\\s+'),
];
const SECRET_PLACES = [
  ...LEADS.map((lead) => new RegExp(`(?:${lead})${VALUE}`, 'gi')),
  /\bCookie: *(?<bare>[^"'\n]+)/gi,
  /:\/\/[^\s:/@]*:(?<bare>[^\s/@]+)(?=@)/g,
  /https?:\/\/(?<bare>[\w-]{20,})(?=[@:][^\s/]*@|@)/g,
  // A long word of digits and letters in both cases, which is no part of a path.
  /(?<=^|[\s="'])(?<bare>[\w-]*?(?=[a-z\d]*[A-Z])(?=[A-Z\d]*[a-z])(?=[A-Za-z]*\d)[A-Za-z\d]{20,}[\w-]*)(?=$|[\s"'])/g,
];
/** A variable or a file holds the key, and is not one. */
const REFERS_TO_KEY = /^(?:[$%]|[.~]{0,2}[\\/]|[A-Za-z]:\\)/;

/** What a command line, an address or an env file gives as a key, whatever its shape. */
export function secretsIn(text: string): string[] {
  return SECRET_PLACES.flatMap((place) => [...text.matchAll(place)]).flatMap(({ 0: phrase, groups = {} }) => {
    const value = groups.double ?? groups.single ?? groups.bare ?? '';
    if (REFERS_TO_KEY.test(value)) return [];
    // A value that could be an ordinary word is hidden only where it follows its name.
    return value.length < SHORTEST_SECRET || PLAIN_WORD.test(value) ? phrase.trim() : value;
  });
}

/** Marks the keys in a text as secret, for all that this process shows from now on. */
export function learnSecretsIn(text: string): void {
  for (const secret of secretsIn(text)) learnt.add(secret);
}

export function hideAll(text: string, secrets: Iterable<string>): string {
  const longestFirst = [...secrets].sort((a, b) => b.length - a.length);
  return longestFirst.reduce((rest, secret) => rest.replaceAll(secret, HIDDEN), text);
}

/** Hides this process's own keys and nothing else, so that text which is still to be graded keeps its meaning. */
export function withoutOwnKeys(text: string): string {
  learnSecrets(process.env);
  return hideAll(text, learnt);
}

/** Also hides whatever has the shape of a key. For anything that is stored or shown. */
export function withoutSecrets(text: string): string {
  return redactSecrets(withoutOwnKeys(text), HIDDEN);
}
