import { escapeRegExp } from '../../../rubric/words/escape-regexp';
import type { Check, ToolPattern } from '../case';

const SPELLINGS: Record<string, string> = {
  '\\A': '(?<![^])',
  '\\z': '(?![^])',
  '\\Z': '(?=\\n?(?![^]))',
  '[:alpha:]': 'A-Za-z',
  '[:alnum:]': 'A-Za-z0-9',
  '[:digit:]': '0-9',
  '[:lower:]': 'a-z',
  '[:upper:]': 'A-Z',
  '[:space:]': '\\s',
  '[:blank:]': ' \\t',
  '[:xdigit:]': '0-9A-Fa-f',
  '[:punct:]': '!-/:-@\\[-`{-~',
};

const ESCAPE = String.raw`\\(?:[pP]\{\w+\}|u[\da-fA-F]{4}|x[\da-fA-F]{2}|k<\w+>|.)`;
const CHARACTER_CLASS = String.raw`\[(?:\[:\w+:\]|\\.|[^\]\\])*\]`;
const GROUP_OPENING = String.raw`\((?:\?(?:[ims]+[:)]|P?<\w+>))?`;
const TOKEN = new RegExp(`${ESCAPE}|${CHARACTER_CLASS}|${GROUP_OPENING}|.`, 'gs');

function inEitherCase(token: string): string {
  if (/^[a-z]$/i.test(token)) return `[${token.toLowerCase()}${token.toUpperCase()}]`;
  if (!token.startsWith('[')) return token;
  const letters = new RegExp(`${ESCAPE}|[a-z]-[a-z]|[A-Z]-[A-Z]|[a-zA-Z]`, 'g');
  return token.replace(letters, (part) => (part.startsWith('\\') ? part : part.toLowerCase() + part.toUpperCase()));
}

/** Node.js 20 has no flags for a part of a pattern, so a part that ignores letter case is spelt in both. */
function translate(source: string, flags: string): string {
  const ignoresCase = [false];
  return source.replace(TOKEN, (token) => {
    const [, inline, end] = /^\(\?([ims]+)([:)])$/.exec(token) ?? [];
    const isOn = ignoresCase.at(-1) || (inline?.includes('i') === true && !flags.includes('i'));
    if (token === ')' || end === ')') ignoresCase.pop();
    if (token.startsWith('(')) ignoresCase.push(isOn);
    if (inline && [...inline].every((flag) => `${flags}i`.includes(flag))) return end === ':' ? '(?:' : '';
    const spelt =
      SPELLINGS[token] ?? token.replace(/^\(\?P</, '(?<').replace(/\[:\w+:\]/g, (name) => SPELLINGS[name] ?? name);
    return isOn && !token.startsWith('\\') && !token.startsWith('(') ? inEitherCase(spelt) : spelt;
  });
}

/** A pattern of .NET or Go as JavaScript writes it. What has no equal stays, and is reported as a fault. */
export function foreignPattern(source: string, givenFlags = ''): { value: string; flags: string } {
  const [opening = '', inline = ''] = /^\(\?([ims]+)\)/.exec(source) ?? [];
  const flags = [...new Set(`${givenFlags}${inline}${/\\p\{/i.test(source) ? 'u' : ''}`)].join('');
  return { value: translate(source.slice(opening.length), flags), flags };
}

/** The same for a field of a tool's arguments, whose pattern takes no flags. */
export function fieldMatching(source: string): { regex: string } {
  return { regex: translate(source, '') };
}

/** The names that every runner's tools answer to, for those that one agent gives them. */
const COMMON_NAMES = new Map([
  ['powershell', 'bash'],
  ['shell', 'bash'],
  ['view', 'read'],
  ['create', 'write'],
  ['grep', 'search'],
  ['glob', 'search'],
  ['webfetch', 'web'],
  ['web_fetch', 'web'],
]);

/** A tool's name as a pattern that holds under every runner. An MCP tool loses its server's name. */
export function toolNamed(name: string): string {
  const own = name.replace(/^mcp__.*__|^.*::/, '');
  return [escapeRegExp(own), COMMON_NAMES.get(own.toLowerCase()) ?? []].flat().join('|');
}

/** The same for a pattern that may match anywhere in a tool's name. */
export function toolMatching(pattern: string): string {
  if (/^[\w-]+$/.test(pattern)) return pattern === 'skill' ? pattern : `.*${toolNamed(pattern)}`;
  const common = [...COMMON_NAMES].filter(([name]) => pattern.split(/\W+/).includes(name));
  return [`.*(?:${translate(pattern, 'i')}).*`, ...new Set(common.map(([, name]) => name))].join('|');
}

/** Only the arm that has the skill could make such a call. */
export function loadsSkill({ tool, args }: ToolPattern): boolean {
  return /^skill$/i.test(tool) || /SKILL\W*md/.test(JSON.stringify(args ?? ''));
}

/** Loading the skill does not count, or the limit would be tighter in one arm. */
export function toolCallCount(min: number | undefined, max: number | undefined): Check {
  return { type: 'called', tool: '(?!skill$).*', min, max };
}

export function anyOf(texts: string[], flags = ''): Check {
  return { type: 'regex', value: texts.map(escapeRegExp).join('|'), flags };
}

export const ANY_ANSWER: Check = { type: 'regex', value: '\\S' };

/** Whether a text holds a skill's name, and not as a part of a longer one. */
export function namesSkill(text: string, name: string): boolean {
  return new RegExp(`(?<![\\w-])${escapeRegExp(name)}(?![\\w-])`).test(
    text.replace(/\\[a-z]/g, ' ').replaceAll('\\', ''),
  );
}
