import { MAX_SCRIPT_CHARACTERS } from '../limits';
import { memoize } from '../memoize';
import { readJavaScript } from './javascript';
import { readPython } from './python';
import { type Exit, noFacts, type Script, type ScriptFacts, type ScriptLanguage, type Use } from './script';
import { readShell } from './shell';

const KEPT_CHARACTERS = 1_000_000;
/** In characters: about three lines. */
const NEAR = 250;
/** A switch such as `STRICT` may be named in a message too, but is there to be left unset. */
const ACCESS = /(?:KEY|TOKEN|SECRET|PASSWORD|URL|ENDPOINT|HOST|ID)$/;

const SIGNS: Record<ScriptLanguage, { extension: RegExp; shebang: RegExp }> = {
  python: { extension: /\.py$/, shebang: /\bpython|\buv run/ },
  typescript: { extension: /\.[cm]?ts$/, shebang: /\b(?:tsx|ts-node|deno|bun)\b/ },
  javascript: { extension: /\.[cm]?js$/, shebang: /\bnode\b/ },
  shell: { extension: /\.(?:ba)?sh$/, shebang: /\b(?:ba|da|z)?sh\b/ },
};
const LANGUAGES = Object.keys(SIGNS) as ScriptLanguage[];

function remembering(read: (text: string) => ScriptFacts): (text: string) => ScriptFacts {
  return memoize(KEPT_CHARACTERS, (text) => {
    try {
      // An empty line in place of a byte-order mark keeps the offsets.
      return read(text.replace(/^\uFEFF/, '\n'));
    } catch (error) {
      // Nesting too deep for the stack leaves the script's interface unknown.
      if (error instanceof RangeError) return { ...noFacts(), argumentStyle: 'passed-on' };
      throw error;
    }
  });
}

const READERS: Record<ScriptLanguage, (text: string) => ScriptFacts> = {
  python: remembering(readPython),
  typescript: remembering((text) => readJavaScript(text, 'ts')),
  javascript: remembering((text) => readJavaScript(text, 'jsx')),
  shell: remembering(readShell),
};

export function languageByName(path: string): ScriptLanguage | undefined {
  return LANGUAGES.find((language) => SIGNS[language].extension.test(path));
}

export function languageByShebang(text: string): ScriptLanguage | undefined {
  const shebang = /^\uFEFF?#!.*/.exec(text)?.[0] ?? '';
  return LANGUAGES.find((language) => SIGNS[language].shebang.test(shebang));
}

/** A script that reads a variable and then stops, naming it, cannot do without it. */
function insistedOn(variable: Use, exits: Exit[]): Use {
  if (!ACCESS.test(variable.name)) return variable;
  const isDemanded = exits.some(
    ({ start, message }) =>
      message?.includes(variable.name) &&
      start > variable.end &&
      start < variable.end + NEAR &&
      !message.includes('--'),
  );
  return isDemanded ? { ...variable, optional: false } : variable;
}

/** `undefined` for a file that is empty, too long or in another language, of which nothing can be known. */
export function readScript(path: string, text: string): Script | undefined {
  const language = languageByName(path) ?? languageByShebang(text);
  if (!language || text.length > MAX_SCRIPT_CHARACTERS || !text.trim() || text.includes('\0')) return undefined;
  const facts = READERS[language](text);
  return { ...facts, variables: facts.variables.map((use) => insistedOn(use, facts.exits)), path, language, text };
}
