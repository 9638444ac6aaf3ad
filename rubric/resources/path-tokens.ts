import type { Span } from '../span';

/** Something that is written like a path. The span leaves out any variable and anchor. */
export interface PathToken extends Span {
  written: string;
  /** What stands for a known folder in front of it, such as `${CLAUDE_SKILL_DIR}` or `~/.claude/skills/NAME`. */
  variable?: string;
  anchor?: Anchor;
  /** It is written with dots, after `python -m`. */
  isModule?: boolean;
}

/** What follows the `#`. */
export interface Anchor extends Span {
  name: string;
}

const folderName =
  '(?:(?:claude|hermes|this)[_ -]?)?(?:skill[_ -]?(?:dir(?:ectory)?|path|root|folder|home)|base[_-]?dir)';
const skillFolder = String.raw`\$?\{\{?${folderName}\}\}?|\$${folderName}|<(?:${folderName}|skill)>|%${folderName}%|skill_(?:dir|path|root)(?=/)`;
const VARIABLE = new RegExp(String.raw`(${skillFolder})["']?[/\\]`, 'iy');

const separators = String.raw`\s"'\x60()[\],;|=，。；：、！？（）【】「」『』“”‘’《》→—`;
export const SIGN_OF_A_PATH = /\.[A-Za-z]|\//;
const afterVariable = `(?:${skillFolder})["']?[^${separators}]*`;
const withSign = `(?=[^${separators}]*?(?:${SIGN_OF_A_PATH.source}))[^${separators}]+`;
const WORD = new RegExp(`(?<![^${separators}])(?:${afterVariable}|${withSign})`, 'gi');
const EXTENSION = /\.(?:[A-Za-z][A-Za-z0-9]{0,7}|properties|(?:Docker|Jenkins)file)$/;
const firstPart = String.raw`[\p{L}\p{N}_.~/]|[A-Z]:|\$\w+|\$?\{\w+\}|%\w+%|<[\w-]+>`;
const PATH_CHARACTERS = new RegExp(String.raw`^(?:${firstPart})[\p{L}\p{N}_.+/\\ -]*$`, 'u');
const PYTHON_MODULE = /\b(?:python[\d.]*|py|uv run)(?: -[a-zA-Z])* -m $/;
const QUOTED_FILE = /(?<=["'“「])[^\s"'“”「」`][^"'“”「」`\n]{0,200}\.[A-Za-z]\w{0,7}(?=["'”」])/g;
/** Chinese puts no space between a file's name and the next word. */
const WORDS_AFTER = /(\.[A-Za-z][A-Za-z0-9]{0,7})[\u4e00-\u9fff].*$/;
const LINE_NUMBER = /:\d+(?:[-:]\d+)?$/;
const LONGEST_PATH = 260;

export function hasExtension(path: string): boolean {
  return EXTENSION.test(path);
}

/** The variable for the skill's folder that a text starts with, and the length of it and its slash. */
export function variableAt(text: string): { variable: string; length: number } | undefined {
  VARIABLE.lastIndex = 0;
  const match = VARIABLE.exec(text);
  return match?.[1] ? { variable: match[1], length: match[0].length } : undefined;
}

/** The concrete paths in a text that starts at `base`. Addresses, globs and placeholders are none. */
export function pathTokens(text: string, base: number): PathToken[] {
  if (!SIGN_OF_A_PATH.test(text)) return [];
  const tokens: PathToken[] = [];
  WORD.lastIndex = 0;
  for (let match = WORD.exec(text); match; match = WORD.exec(text)) {
    const { 0: word, index } = match;
    if (word.length > LONGEST_PATH || !SIGN_OF_A_PATH.test(word)) continue;
    // `references/[topic].md` and `$(pwd)/x.md` are pieces of a longer path.
    if (/^[[(]$/.test(text[index + word.length] ?? '') && /[/_-]$/.test(word)) continue;
    if (/^[\])]$/.test(text[index - 1] ?? '') && /^[./_-]/.test(word)) continue;
    // So is the first word of a name whose space is escaped.
    if (word.endsWith('\\') && text[index + word.length] === ' ' && word.includes('/')) continue;
    const before = text.slice(Math.max(0, index - 24), index);
    // So is what follows a closing quote, as in `"$ROOT"/x.md`.
    if (word.startsWith('/') && /[\w})]["'`]$/.test(before)) continue;
    const start = base + index;
    const isModule = PYTHON_MODULE.test(before) && /^\w+(?:\.\w+)+$/.test(word);
    const token = isModule ? { start, end: start + word.length, written: word, isModule } : tokenOf(word, start);
    if (token) tokens.push(token);
  }
  return tokens;
}

/** What may be one file's name with spaces in it: a text in quotes or, for inline code, the whole. */
export function spacedTokens(text: string, base: number, isCode = false): PathToken[] {
  const quoted = /["'”」]/.test(text) ? [...text.matchAll(QUOTED_FILE)] : [];
  const whole = isCode && text.length <= LONGEST_PATH && hasExtension(text) ? [{ 0: text, index: 0 }] : [];
  return [...whole, ...quoted].flatMap(
    ({ 0: words, index }) => (words.includes(' ') && tokenOf(words, base + index)) || [],
  );
}

function tokenOf(word: string, at: number): PathToken | undefined {
  const emphasis =
    /^\*{1,3}(?=[^*]+\*[.:!?]*$|[^*]+\*{2})|^\*{2,3}(?=\w)|^@(?=[.$~]|references?\/)/.exec(word)?.[0] ?? '';
  const prefix = variableAt(word.slice(emphasis.length));
  const lead = emphasis.length + (prefix?.length ?? 0);
  const trimmed = word.slice(lead).replace(/(?<![/*_.-])\*{1,3}[.:!?]*$|(?<![./])[.:!?]+$|(?<=\/)[.:]$/, '');
  const [target = '', name] = trimmed.replace(WORDS_AFTER, '$1').split('#');
  const written = target.replace(LINE_NUMBER, '');
  if (!PATH_CHARACTERS.test(written) || /\.{3}|\/\//.test(written)) return undefined;
  if (!prefix && !written.includes('/') && !hasExtension(written)) return undefined;
  const start = at + lead;
  const anchorStart = start + target.length + 1;
  const anchor = name ? { name, start: anchorStart, end: anchorStart + name.length } : undefined;
  return { start, end: start + written.length, written, variable: prefix?.variable, anchor };
}
