import { posix } from 'node:path';
import { isExcepted } from '../exceptions';
import type { Severity } from '../finding';
import { MAX_SKILL_BYTES } from '../limits';
import { overlapping } from '../markdown/lookup';
import { memoize } from '../memoize';
import type { MarkdownFile } from '../model/markdown-files';
import { groupedBy } from '../model/places';
import type { ParsedSkill } from '../parsed-skill';
import type { SkillFiles } from '../snapshot';
import { has } from '../words/cues';
import { fileExceptions, mentionExceptions } from './absences';
import { absentBareScripts } from './bare-scripts';
import { cues } from './cues';
import { isUncertainVariable, severityOf } from './evidence';
import { joined, locate, shippedFiles } from './locate';
import type { PathMention } from './mentions';
import { filesToCheck, isRun, mentionsOf, type NamedPath, namedPathsIn, ownershipOf } from './named-path';
import { hasExtension } from './path-tokens';
import { nearestFile } from './suggestion';

/** A file that the skill should ship and lacks, at one place that names it. */
export interface MissingFile extends NamedPath {
  /** How sure it is that the file is the skill's, and that an agent needs it: certain, likely or doubtful. */
  severity: Severity;
}

/** A path in one of a skill's usual folders, a script in any folder, or a module of `scripts`. */
const SKILL_PATH =
  /\b(?:scripts|references?|assets|bin)\/[\w./-]*\w|(?<![\w.-])[\w-]+\/[\w-]+\.(?:py|sh|[cm]?[jt]s)\b|(?<= -m )scripts\.[\w.]*\w/g;

const skillPathsIn = memoize(MAX_SKILL_BYTES, (text) => [...new Set(text.match(SKILL_PATH))]);

/** Whether a link's target is meant as a file, and not as a blank to fill or a page of a web site. */
function isFileLink({ path, written }: PathMention, files: SkillFiles): boolean {
  return hasExtension(path)
    ? !/^[^/]*\.(?:com|org|net|io|dev|ai|cn)$/.test(written)
    : written.includes('/') && ownershipOf(path, files) !== 'none';
}

/** A quick first sieve, which spares reading the words around most absent paths. */
function mayBeOwn(mention: PathMention, files: SkillFiles): boolean {
  const { form, variable, path, written, found } = mention;
  if (found || cues.installed.test(path) || cues.placeholder.test(written)) return false;
  if (form === 'link') return isFileLink(mention, files);
  return form === 'field' || !!variable || path.endsWith('.md') || ownershipOf(path, files) !== 'none';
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

/** Under "Templates" or "Examples", a list may be of samples. Where most of its files are shipped, it is not. */
function isAmongShipped({ passage, parsed, file, ownership, path }: NamedPath): boolean {
  const list = passage?.row?.table ?? passage?.item?.list;
  if (!passage || !list || ownership !== 'shipped' || !hasExtension(path)) return false;
  if (passage.sentences.some(({ prose }) => prose.search(cues.example) >= 0 || has('ban', prose))) return false;
  if (/['’]s `/.test(passage.prose) || cues.plannedList.test(list.leadIn?.prose ?? '')) return false;
  const paths = overlapping(mentionsOf(parsed, file), list).filter(({ written }) => written.includes('/'));
  return paths.filter(({ found }) => found).length >= paths.length / 2;
}

/** Whether the words and the path's first folder say that the skill ships the file. */
function isClaimed(named: NamedPath): boolean {
  const { path, written, form, variable, role, ownership, passage, file, parsed } = named;
  if (form === 'field') return true;
  if (form === 'link')
    return ownership === 'shipped' || !(role === 'incidental' || (passage?.quoted && role === 'named'));
  if (role === 'incidental') return !file.namedAt && isAmongShipped(named);
  if (
    role === 'optional' ||
    !(hasExtension(path) || (role === 'used' && /(?:^|\/)(?:scripts|bin|tools)\//.test(path) && isRun(named)))
  )
    return false;
  if (file.namedAt && role === 'named') return false;
  if (variable) return ownership !== 'none' || !isUncertainVariable(named);
  // Other files often describe some project, so only an order or a pointer counts there.
  if (file.namedAt) {
    if (/^references?\//.test(path)) return role === 'looked-up' || role === 'used';
    return isRun(named) && (ownership === 'shipped' || (ownership === 'conventional' && !written.startsWith('./')));
  }
  if (ownership === 'shipped' || /^references?\//.test(path)) return true;
  if (ownership === 'none') return role === 'looked-up' && isOwnDocument(path, parsed.skill.files);
  if (role !== 'used') return role === 'looked-up' || role === 'listed';
  if (ownership === 'possible') return path.endsWith('.md') && cues.likelyFolder.test(posix.dirname(path));
  // A skill that is installed in a project and has no scripts of its own runs the project's.
  return !written.startsWith('./') && !/\/\.\w+\/skills\//.test(parsed.skill.path);
}

/** The absent files among those mentions of one Markdown file that pass `isWanted`. */
export function missingFilesIn(
  parsed: ParsedSkill,
  file: MarkdownFile,
  isWanted: (mention: PathMention) => boolean,
): MissingFile[] {
  const { files } = parsed.skill;
  const bareScripts = absentBareScripts(file.text, files);
  const absent = new Set(
    mentionsOf(parsed, file)
      .filter((each) => mayBeOwn(each, files) || (bareScripts.includes(each.path) && !cues.placeholder.test(each.path)))
      .map(({ path }) => path),
  );
  // The sieve drops a bare name, which may yet be where the text says that the file is made.
  const named = namedPathsIn(parsed, file, ({ path }) => absent.has(path));
  return groupedBy(named, ({ path }) => path).flatMap((group) => {
    // Where the text first speaks of a bare script, it may be one for the agent to write.
    const [first] = group;
    const isBareScript = bareScripts.includes(first.path) && first.role === 'used' && isRun(first);
    const claimed = group.filter(
      (each) =>
        isWanted(each) &&
        (isBareScript || (mayBeOwn(each, files) && isClaimed(each))) &&
        !isExcepted(mentionExceptions, each),
    );
    if (claimed.length === 0 || group.some((each) => isExcepted(fileExceptions, each))) return [];
    return claimed.map((each) => ({ ...each, severity: severityOf(each, group.length) }));
  });
}

/** The absent files that any Markdown file names. Links outside SKILL.md have a rule of their own. */
export function missingFilesOf(parsed: ParsedSkill): MissingFile[] {
  const { files, text: main } = parsed.skill;
  const namesAbsentFile = ({ text, path }: MarkdownFile): boolean =>
    absentBareScripts(text, files).length > 0 ||
    skillPathsIn(text).some((written) => {
      const target = written.includes('/') ? written : `${written.replaceAll('.', '/')}.py`;
      const isFound = ['.', posix.dirname(path)].some((base) => locate(files, joined(base, target)));
      return !isFound && ['shipped', 'conventional'].includes(ownershipOf(target, files));
    });
  const missing = filesToCheck(parsed, namesAbsentFile).flatMap((file) =>
    missingFilesIn(parsed, file, ({ form }) => !file.namedAt || form !== 'link'),
  );
  // What SKILL.md names without fault, such as an output, is none in another file.
  const inMain = new Set(missing.flatMap(({ file, path }) => (file.namedAt ? [] : path)));
  return missing.filter(({ file, path }) => !file.namedAt || inMain.has(path) || !main.includes(path));
}
