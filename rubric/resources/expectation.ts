import { posix } from 'node:path';
import { commandsOf } from '../instructions/commands';
import { once } from '../instructions/once';
import { lineAt } from '../lines';
import type { CodeBlock, Passage } from '../markdown/document';
import { indexIn, overlapping } from '../markdown/lookup';
import type { ParsedSkill } from '../parsed-skill';
import type { SkillFiles } from '../snapshot';
import { cues } from './cues';
import { isRepositoryRoot, joined, locate, shippedFiles } from './locate';
import { type PathMention, pathMentions } from './mentions';
import { hasExtension } from './path-tokens';
import { nearestFile } from './suggestion';

/** What the words around a path do with it. */
export type Role = 'looked-up' | 'used' | 'listed' | 'named' | 'written' | 'incidental';

const LOOK_BACK = 200;
const MAX_LEVELS_UP = 5;

function lastIndex(text: string, cue: RegExp): number {
  return [...text.matchAll(cue)].at(-1)?.index ?? -1;
}

export function roleOf(mention: PathMention, text: string): Role {
  if (mention.block) return roleInBlock(mention, mention.block, text);
  return mention.passage ? roleInPassage(mention, mention.passage) : 'named';
}

const startOf = ({ start, variable }: PathMention): number => start - (variable ? variable.length + 1 : 0);

function roleInBlock(mention: PathMention, block: CodeBlock, text: string): Role {
  const line = overlapping(block.lines, mention)[0] ?? lineAt(text, mention.start);
  const before = text.slice(Math.max(line.start, startOf(mention) - LOOK_BACK), startOf(mention));
  if (cues.write.test(before)) return 'written';
  if (/^(?:markdown|md)$/.test(block.language)) return 'incidental';
  if (mention.variable) return 'used';
  const hasMoved = /(?:^|[\s;&(])cd (?!.*skill)/im.test(
    text.slice(Math.max(block.start, mention.start - 2000), mention.start),
  );
  // Without a language, a path alone on its line is more often an entry of a listing than a command.
  const isListing = !block.language && !before.trim() && !/\.(?:sh|py|[cm]?js)$/.test(mention.written);
  return cues.shell.test(block.language) && cues.runs.test(before) && !hasMoved && !isListing ? 'used' : 'incidental';
}

function roleInPassage(mention: PathMention, passage: Passage): Role {
  const sentence = overlapping(passage.sentences, mention)[0] ?? passage;
  const upTo = indexIn(sentence, startOf(mention));
  const lead = sentence.text.slice(Math.max(0, upTo - LOOK_BACK), upTo);
  // An aside that is closed says nothing of the path, and nor do the names of other files.
  const before = lead.replace(/[(（][^()（）]*[)）]|`[^`]*`/g, '□').replace(/[`"“]$/, '');
  const after = sentence.text
    .slice(indexIn(sentence, mention.end))
    .slice(0, LOOK_BACK)
    .replace(/^[`"”]/, '');
  if (mention.form !== 'link' && (cues.write.test(before) || cues.made.test(after))) return 'written';
  const [lookUp, use] = [lastIndex(before, cues.lookUp), lastIndex(before, cues.use)];
  const example = lastIndex(before, cues.example);
  // A pointer that is itself in quotes or in code is a sample of a pointer.
  const isQuoted =
    /[“「][^”」]*$|^[^"]*(?:"[^"]*"[^"]*)*"[^"${<][^"]*$/.test(lead) ||
    /`[^`]*$/.exec(before)?.[0].search(cues.lookUp) === 1;
  const isExample = example >= 0 && (example > lookUp || /[(（]/.test(before.slice(example - 1, example + 1)));
  if (isQuoted || isExample || (mention.form !== 'link' && cues.unowned.test(before))) return 'incidental';
  const about = sentence.prose.slice(upTo - lead.length, upTo).replace(cues.occasion, '');
  if (mention.form !== 'link' && cues.optional.test(about + sentence.prose.slice(upTo, upTo + LOOK_BACK)))
    return 'incidental';
  if (lookUp >= 0 && before.length - lookUp < 60) return 'looked-up';
  return use >= 0 ? 'used' : roleFromSurroundings(passage);
}

/** A bare entry takes its meaning from its column, its list's lead-in or its heading: the nearest that has one. */
function roleFromSurroundings(passage: Passage): Role {
  const { row, item, section } = passage;
  const column = row?.table.header[row.cells.indexOf(passage)];
  const titles = [
    column?.prose,
    (row?.table ?? item?.list)?.leadIn?.prose,
    section.title,
    section.parent?.depth === 1 ? '' : section.parent?.title,
  ];
  for (const title of titles) {
    if (title && cues.shippedList.test(title)) return 'listed';
    if (title && cues.sampleList.test(title)) return 'incidental';
  }
  return 'named';
}

/** True where an absent file is there after all, as seen from the project or from a skill that the text names. */
export function isElsewhere({ path, passage, block, variable }: PathMention, files: SkillFiles): boolean {
  if (variable) return false;
  for (let up = 1; up <= MAX_LEVELS_UP && !isRepositoryRoot(files, joined('.', '../'.repeat(up - 1))); up++) {
    if (locate(files, joined('../'.repeat(up), path))) return true;
  }
  const words = new Set(
    (passage?.row?.cells ?? [passage ?? block?.leadIn]).flatMap(
      (part) => part?.text.slice(0, 2000).match(/[\w-]+/g) ?? [],
    ),
  );
  return (files.list('..') ?? []).some(
    (entry) => words.has(entry.slice(0, -1)) && locate(files, joined(`../${entry}`, path)),
  );
}

/** Whether a link's target is meant as a file, and not as a blank to fill or a page of a web site. */
export function isFileLink({ path, written }: PathMention, files: SkillFiles): boolean {
  if (cues.placeholder.test(written)) return false;
  return hasExtension(path)
    ? !/^[^/]*\.(?:com|org|net|io|dev|ai|cn)$/.test(written)
    : written.includes('/') && ownership(path, files) !== 'none';
}

/** How surely a path's first folder is the skill's. */
function ownership(path: string, files: SkillFiles): 'shipped' | 'conventional' | 'possible' | 'none' {
  const [top = '', ...rest] = path.split('/');
  if (rest.length === 0 || top === '..') return 'none';
  if (locate(files, top)?.kind === 'folder') return cues.projectFolder.test(top) ? 'possible' : 'shipped';
  if (cues.skillFolder.test(top)) return 'conventional';
  return cues.likelyFolder.test(top) ? 'possible' : 'none';
}

/** A quick first sieve, which spares reading the words around most absent paths. */
export function mayBeOwn({ form, variable, path }: PathMention, files: SkillFiles): boolean {
  if (cues.installed.test(path)) return false;
  return form === 'link' || !!variable || path.endsWith('.md') || ownership(path, files) !== 'none';
}

/** How sure it is that the skill should ship a file that it names and lacks; `undefined` where it need not. */
export function expectationOf(mention: PathMention, role: Role, parsed: ParsedSkill): 'certain' | 'likely' | undefined {
  const { files } = parsed.skill;
  const { path, form, variable } = mention;
  const owner = ownership(path, files);
  if (form === 'link') {
    const isSample = (role === 'incidental' || (mention.passage?.quoted && role === 'named')) && owner !== 'shipped';
    if (isSample || !isFileLink(mention, files) || isElsewhere(mention, files)) return undefined;
    const mayBeAnothers = path.startsWith('.') || speaksOfOtherSkill(mention);
    return mayBeAnothers ? 'likely' : 'certain';
  }
  if (role === 'written' || role === 'incidental' || !hasExtension(path) || cues.placeholder.test(mention.written))
    return undefined;
  if (variable)
    return path.startsWith('../') || role === 'named' || /(?:^|\/)\.|config|settings/.test(path)
      ? likelyIf(owner !== 'none')
      : 'certain';
  if (!isOwnFile(mention, role, owner, parsed) || isElsewhere(mention, files) || isUnderNamedFolder(mention, parsed))
    return undefined;
  const isUsualResource = path.endsWith('.md') || cues.skillFolder.test(path.split('/', 1)[0] ?? '');
  return owner === 'shipped' && role !== 'named' && isUsualResource ? 'certain' : 'likely';
}

const likelyIf = (condition: boolean): 'likely' | undefined => (condition ? 'likely' : undefined);

function speaksOfOtherSkill(mention: PathMention): boolean {
  const { passage, block } = mention;
  const around = passage ? overlapping(passage.sentences, mention)[0] : block?.leadIn;
  return cues.otherSkill.test(around?.text.slice(0, 2000) ?? '');
}

/** Such a skill runs and cites the repository's own scripts and examples. */
const worksInRepository = once(
  (parsed: ParsedSkill): boolean =>
    commandsOf(parsed.document).some(({ text }) => cues.projectTooling.test(text)) ||
    pathMentions(parsed).some(({ found, written }) => !found && cues.repositoryPath.test(written)),
);

function isOwnFile(
  mention: PathMention,
  role: Role,
  owner: ReturnType<typeof ownership>,
  parsed: ParsedSkill,
): boolean {
  const { skill, frontmatter } = parsed;
  const { path, written } = mention;
  if (speaksOfOtherSkill(mention)) return false;
  // A skill about making skills lists the files of the skills that it makes.
  const isAboutSkills = cues.makesSkills.test(frontmatter.text('description')?.slice(0, 200) ?? '');
  if (isAboutSkills && (role === 'listed' || role === 'named')) return false;
  if (owner === 'shipped') return true;
  const isPointer = role === 'looked-up' || role === 'listed';
  if (owner === 'none') return role === 'looked-up' && isOwnDocument(path, skill.files);
  if (path.startsWith('reference')) return true;
  if (role !== 'listed' && /^(?:scripts|examples)\//.test(path) && worksInRepository(parsed)) return false;
  if (isPointer || role !== 'used') return isPointer;
  if (owner === 'possible') return path.endsWith('.md') && cues.likelyFolder.test(posix.dirname(path));
  // A skill that is installed in a project and has no scripts of its own runs the project's.
  return !written.startsWith('./') && !/\/\.\w+\/skills\//.test(skill.path);
}

/** A name with no folder is more often a document of the project. */
function isOwnDocument(path: string, files: SkillFiles): boolean {
  if (!path.endsWith('.md')) return false;
  if (path.startsWith('../')) return true;
  if (path.includes('/') || cues.commonFile.test(path)) return false;
  const documents = shippedFiles(files).filter((file) => file.endsWith('.md') && !cues.commonFile.test(file));
  if (documents.some((file) => file.endsWith(`/${path}`))) return false;
  return cues.skillDocument.test(path) || !!nearestFile(path, files) || documents.some((file) => !file.includes('/'));
}

/** After "in `assets/starter/`", a path may go on from that folder. */
function isUnderNamedFolder({ path }: PathMention, { skill }: ParsedSkill): boolean {
  return shippedFiles(skill.files).some((file) => {
    const folder = file.slice(0, -path.length - 1);
    return (
      file.endsWith(`/${path}`) &&
      [`${folder}/\``, `${folder}\``, `cd ${folder}`].some((named) => skill.text.includes(named))
    );
  });
}
