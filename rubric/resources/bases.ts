import type { Passage } from '../markdown/document';
import { indexIn } from '../markdown/lookup';
import type { SkillFiles } from '../snapshot';
import type { Span } from '../span';
import { cues } from './cues';
import { joined, locate } from './locate';
import type { PathToken } from './path-tokens';
import { pluginRoot } from './repository';

/** A Markdown file of a skill, as far as it bears on where its paths lead. */
export interface Page {
  text: string;
  files: SkillFiles;
  /** The file's own, from the skill's folder. */
  folder: string;
  skillName: string;
}

/** The known folder that a path starts from. */
interface StartingPoint {
  /** What stands for it in the text. */
  variable: string;
  /** How much of the token's `written` that takes up, with its slash. */
  length: number;
  /** From the skill's folder. */
  base: string;
}

const ROOTED = /^(?:[/~$%<{]|[A-Z]:)/;
const SHELL_VARIABLE = /^\$\{?(\w+)\}?(?=[/\\]|$)/;

/** `undefined` for a plain relative path. */
export function startingPoint(token: PathToken, page: Page): StartingPoint | 'unknown' | undefined {
  const { written, variable } = token;
  const [shellVariable = '', name] = SHELL_VARIABLE.exec(variable ?? written) ?? [];
  const assigned = name ? assignedFolder(name, token, page) : undefined;
  if (variable) return assigned === 'unknown' ? assigned : { variable, length: 0, base: assigned ?? '.' };
  const own = throughOwnName(written, page);
  if (own) return own;
  const base = name?.endsWith('PLUGIN_ROOT') ? pluginRoot(page.files) : assigned;
  if (base && base !== 'unknown') return { variable: shellVariable, length: shellVariable.length + 1, base };
  return ROOTED.test(written) ? 'unknown' : undefined;
}

/** The folder of the skill that the text last set a variable to. `undefined` where the text does not tell. */
function assignedFolder(name: string, { start }: Span, { text, files, skillName }: Page): string | undefined {
  const at = text.lastIndexOf(`${name}=`, start);
  if (at < 0 || /\w/.test(text[at - 1] ?? '')) return undefined;
  const [value = ''] = text.slice(at + name.length + 1, at + 400).split(/\s#|[\r\n;`]| &&/, 1);
  const parts = value
    .replace(/["']|\/["']?\s*$/g, '')
    .trim()
    .split('/');
  const last = parts.at(-1) ?? '';
  if (last === skillName) return '.';
  const otherName = /skills\/([\w-]+)/.exec(value)?.[1];
  if (otherName && !value.includes(skillName)) return 'unknown';
  const isFromSkill = parts.includes(skillName) || /skill/i.test(name + value);
  const folder = parts
    .map((_, from) => parts.slice(from).join('/'))
    .find((tail) => /^\w/.test(tail) && locate(files, tail)?.kind === 'folder');
  if (isFromSkill && folder) return folder;
  return !isFromSkill || (/^[\w-]+$/.test(last) && !/skill/i.test(last)) ? 'unknown' : undefined;
}

/** A path such as `~/.claude/skills/NAME/x`, which reaches the skill by way of its name. */
function throughOwnName(written: string, { text, files, folder, skillName }: Page): StartingPoint | undefined {
  if (!written.includes(skillName)) return undefined;
  const parts = written.split(/\/|\\(?!_)/);
  const underSkills = parts.findLastIndex((part, index) => part === skillName && parts[index - 1] === 'skills');
  const count = (underSkills < 0 ? parts.lastIndexOf(skillName) : underSkills) + 1;
  if (count === 0 || (!ROOTED.test(written) && [folder, '.'].some((base) => locate(files, joined(base, written)))))
    return undefined;
  const variable = written.slice(0, parts.slice(0, count).join('/').length);
  const rest = parts.slice(count).join('/');
  const isFromAbove =
    count > 1 && !ROOTED.test(written) && !!locate(files, joined('../'.repeat(count), `${variable}/SKILL.md`));
  // A project often has the name of the skill that is about it, so the name alone proves nothing.
  const found = rest && !cues.commonFile.test(rest) ? locate(files, joined('.', rest)) : undefined;
  const isShipped = found?.exact && found.kind === 'file';
  const top = parts[count] ?? '';
  const hasOwnFolder = cues.skillFolder.test(top) && !!locate(files, top);
  const isInOwnFolder = count === 1 && hasOwnFolder && !/\bgit clone /.test(text);
  const isOwn =
    underSkills >= 0 ||
    isInOwnFolder ||
    isFromAbove ||
    isShipped ||
    (/skills/i.test(variable) && count > 1 && (!rest || found || hasOwnFolder));
  return isOwn ? { variable, length: variable.length + 1, base: '.' } : undefined;
}

/** The folder that a title names: as `scripts/` anywhere in it, or as the whole of it. */
function folderIn(title: string, files: SkillFiles): string | undefined {
  if (title.length > 200) return undefined;
  const [, withSlash] = /(?:^|[\s`(（])(?:\.\/)?((?:[\w-]+\/)+)(?![\w<{*[.])/.exec(title) ?? [];
  const name = withSlash?.slice(0, -1) ?? /^\W*(\w+)(?: (?:folder|directory))?\W*$/.exec(title)?.[1];
  const found = name ? locate(files, name) : undefined;
  if (found?.kind === 'folder') return found.path;
  return withSlash && name && cues.skillFolder.test(name) ? name : undefined;
}

/** The folder that a passage's list, table or section is about. */
export function folderOver({ item, row, section, kind }: Passage, files: SkillFiles): string | undefined {
  const list = row?.table ?? item?.list;
  const isUnderFile = kind === 'heading' || /\.\w+`?$/.test(section.title);
  const titles = [
    list?.item?.passages[0]?.text,
    list?.leadIn?.text,
    isUnderFile ? section.parent?.title : section.title,
  ];
  return titles.map((title) => title && folderIn(title, files)).find(Boolean);
}

const MAX_ENTRIES = 50;

/** The folder that holds at least half of the files which a passage's list or table names. */
export function folderOfEntries({ item, row }: Passage, files: SkillFiles): string | undefined {
  const firsts = row?.table.rows.map(({ cells }) => cells[0]) ?? item?.list.items.map(({ passages }) => passages[0]);
  const names = (firsts ?? [])
    .slice(0, MAX_ENTRIES)
    .flatMap((first) => /^`?([\w-]+\.\w+)/.exec(first?.text ?? '')?.[1] ?? []);
  return ['scripts', 'references'].find(
    (folder) =>
      names.length > 0 && names.filter((name) => files.list(folder)?.includes(name)).length >= names.length / 2,
  );
}

/** Whether a name is what a heading, a paragraph, a list's item or a table's row is about, and not a word of it. */
export function isEntry({ start, end }: Span, passage: Passage): boolean {
  const { item, row, kind, text, section } = passage;
  const isFirst = row
    ? row.cells[0] === passage
    : !item || (item.passages[0] === passage && !item.list.item?.list.item);
  // Under a file's own heading, a list describes that file.
  if (kind !== 'heading' && (!isFirst || /\.\w+`?$/.test(section.title))) return false;
  return indexIn(passage, start) <= 1 && /^`?\s*(?:$|[-–—:：(（])/.test(text.slice(indexIn(passage, end)));
}
