import { posix } from 'node:path';
import { commandsOf } from '../instructions/commands';
import { once } from '../instructions/once';
import { overlapping } from '../markdown/lookup';
import type { ParsedSkill } from '../parsed-skill';
import type { SkillFiles } from '../snapshot';
import { cues } from './cues';
import { isRepositoryRoot, joined, locate, shippedFiles } from './locate';
import { type PathMention, pathMentions } from './mentions';
import { hasExtension } from './path-tokens';
import type { Role } from './role';
import { nearestFile } from './suggestion';

const MAX_LEVELS_UP = 5;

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
  if (variable?.startsWith('<') && owner === 'none' && makesSkills(parsed)) return undefined;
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

/** Such a skill lists the files of the skills that it makes, and writes `<skill-dir>` for their folder. */
function makesSkills({ frontmatter }: ParsedSkill): boolean {
  return cues.makesSkills.test(frontmatter.text('description')?.slice(0, 200) ?? '');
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
  const { skill } = parsed;
  const { path, written } = mention;
  if (speaksOfOtherSkill(mention)) return false;
  if (makesSkills(parsed) && (role === 'listed' || role === 'named')) return false;
  if (owner === 'shipped') return true;
  if (owner === 'none') return role === 'looked-up' && isOwnDocument(path, skill.files);
  if (path.startsWith('reference')) return true;
  if (role !== 'listed' && /^(?:scripts|examples)\//.test(path) && worksInRepository(parsed)) return false;
  if (role !== 'used') return role === 'looked-up' || role === 'listed';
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
