import { posix } from 'node:path';
import type { Severity } from '../finding';
import { folderNameOf } from '../frontmatter/name';
import { isGuideToProject, makesSkills } from './absences';
import { cues } from './cues';
import type { PathMention } from './mentions';
import { isRun, mentionsOf, type NamedPath, wordsAround } from './named-path';
import { hasExtension } from './path-tokens';
import { fileNearby, nearestFile } from './suggestion';

/** As against data, which the user or a script may supply. */
const INSTRUCTIONS = /^references\/|^scripts\/[^.]*$|\.(?:md|py|sh|[cm]?[jt]s)$/;
const PICTURE = /\.(?:png|jpe?g|gif|svg|webp)$/i;
const PROJECT_PAGE = /^\.github\/|^(?:[^.]*\/)?(?:readme|changelog|contributing|licen[cs]e)\b[^/]*$/i;
/** In characters. An order names its file after a word or two, whatever its verb. */
const MAX_LEAD = 24;

/** After a variable, a path may yet be a passing mention, or a place for the user's settings or the skill's data. */
export function isUncertainVariable({ written, role, form }: NamedPath): boolean {
  return (
    written.startsWith('../') || (role === 'named' && form === 'code') || /(?:^|\/)\.|config|settings/.test(written)
  );
}

/** A program or a sample of settings may make the file, or be about some other skill. */
const isInSample = ({ block }: NamedPath): boolean => !!block && !cues.shell.test(block.language);

/** The scripts that the same file names. */
const companyOf = ({ parsed, file }: NamedPath): PathMention[] =>
  mentionsOf(parsed, file).filter(({ path }) => path.startsWith('scripts/') && hasExtension(path));

function isCertainLink(named: NamedPath): boolean {
  const { path, ownership, parsed } = named;
  if (path.startsWith('.') || cues.otherSkill.test(wordsAround(named))) return false;
  if (ownership === 'shipped' || (ownership === 'conventional' && !path.startsWith('assets/'))) return true;
  return !cues.commonFile.test(path) && (cues.skillDocument.test(path) || !!nearestFile(path, parsed.skill.files));
}

/** Any project has a `scripts/`, so a command needs more: a near miss, or shipped scripts that are run beside it. */
function isCertainCommand(named: NamedPath): boolean {
  const { path, file, parsed } = named;
  if (!isRun(named) || /\bgit clone\b/.test(file.text)) return false;
  if (nearestFile(path, parsed.skill.files)) return true;
  return !makesSkills(parsed) && !cues.commonScript.test(path) && companyOf(named).some(({ found }) => found);
}

/** An error fails someone's CI, so it needs positive evidence that the path can only be the skill's. */
function isCertain(named: NamedPath): boolean {
  const { path, form, variable, role, ownership, file, base, passage, parsed } = named;
  if (form === 'field' || file.namedAt || isInSample(named) || fileNearby(named)) return false;
  if (variable) {
    // A project often has the name of the skill that is about it, and a variable of the text's own may be set again.
    const isOwnFolder = base === '.' ? variable !== folderNameOf(parsed.skill) : variable.includes('PLUGIN_ROOT');
    return isOwnFolder && INSTRUCTIONS.test(path) && !isUncertainVariable(named);
  }
  if (form === 'link') return isCertainLink(named);
  if (ownership !== 'shipped' || role === 'named' || role === 'incidental' || base !== '.') return false;
  if (role === 'listed' && !passage?.item && !passage?.row && passage?.kind !== 'heading') return false;
  if (path.startsWith('scripts/')) return role !== 'used' || isCertainCommand(named);
  return path.endsWith('.md') || cues.skillFolder.test(path.split('/', 1)[0] ?? '');
}

/** A file tells of some other project if its skill does, or if it runs several absent scripts and no shipped one. */
function tellsOfOtherScripts(named: NamedPath): boolean {
  if (isGuideToProject(named.parsed)) return true;
  const scripts = companyOf(named);
  return !scripts.some(({ found }) => found) && new Set(scripts.map(({ path }) => path)).size > 1;
}

/** A guide to writing plugins shows files in several folders of one, and its own plugin has none of them. */
function tellsOfOtherPlugin({ variable, parsed, file }: NamedPath): boolean {
  if (!variable?.includes('PLUGIN_ROOT')) return false;
  const files = mentionsOf(parsed, file).filter((each) => each.variable === variable && hasExtension(each.path));
  const absent = new Set(files.flatMap(({ found, path }) => (found ? [] : posix.dirname(path))));
  return absent.size > 1 && !files.some(({ found }) => found);
}

/** Whether little but its form speaks for a path. */
function isDoubtful(named: NamedPath, places: number): boolean {
  const { path, form, variable, role, ownership, file, parsed } = named;
  // Other files are often copies of some project's pages, without its pictures.
  if (form === 'link') return PROJECT_PAGE.test(path) || (!!file.namedAt && PICTURE.test(path));
  if ((file.namedAt && isInSample(named)) || tellsOfOtherPlugin(named)) return true;
  if (variable || named.isInTree || nearestFile(path, parsed.skill.files)) return false;
  // A folder such as `guides/` that the skill lacks is as likely one that it makes.
  if (role === 'listed') return ownership === 'possible' && cues.likelyFolder.test(posix.dirname(path));
  if (file.namedAt && (path.startsWith('scripts/') ? tellsOfOtherScripts(named) : ownership === 'conventional'))
    return true;
  // A skill keeps its few scripts side by side, and a project sorts them into folders.
  if (ownership === 'conventional' && /^scripts\/.+\//.test(path)) return true;
  const isInPassing = role === 'named' && wordsAround(named).indexOf(named.written) > MAX_LEAD;
  return ownership !== 'shipped' && (isInPassing || (places === 1 && cues.commonScript.test(path)));
}

/** The level for an absent file at one place. `places` counts the mentions of it in the same file. */
export function severityOf(named: NamedPath, places: number): Severity {
  if (isDoubtful(named, places)) return 'info';
  return isCertain(named) ? 'error' : 'warning';
}
