import { posix } from 'node:path';
import { folderNameOf } from '../frontmatter/name';
import { once } from '../instructions/once';
import { overlapping } from '../markdown/lookup';
import { type MarkdownFile, markdownFilesOf } from '../model/markdown-files';
import { type CommandStep, commandStepsIn } from '../model/steps';
import { type ParsedSkill, perSkill } from '../parsed-skill';
import type { SkillFiles } from '../snapshot';
import { cues } from './cues';
import { locate } from './locate';
import { mentionsIn, type PathMention, pathMentions } from './mentions';
import { type Role, roleOf } from './role';

/** How surely a path's first folder is the skill's. */
export type Ownership = 'shipped' | 'conventional' | 'possible' | 'none';

/** A mention with all that the path rules judge it by. */
export interface NamedPath extends PathMention {
  role: Role;
  ownership: Ownership;
  file: MarkdownFile;
  parsed: ParsedSkill;
}

/** Far past any real file, and it bounds the work on a generated one. */
const MAX_JUDGED = 400;
const MAX_WORDS = 2000;
const HEAD_LENGTH = 500;
const FOR_PEOPLE =
  /(?:^|\/)(?:readme|changelog|contributing|history|improvements|learnings|roadmap|plans(?=\/))\b|^(?:spec|todo|sources|quick-?start)\.md$/i;

export function ownershipOf(path: string, files: SkillFiles): Ownership {
  const [top = '', ...rest] = path.split('/');
  if (rest.length === 0 || top === '..') return 'none';
  if (locate(files, top)?.kind === 'folder') return cues.projectFolder.test(top) ? 'possible' : 'shipped';
  if (cues.skillFolder.test(top)) return 'conventional';
  return cues.likelyFolder.test(top) ? 'possible' : 'none';
}

const mentionReader = perSkill((parsed) =>
  once((file: MarkdownFile): PathMention[] => {
    const { skill } = parsed;
    if (!file.namedAt) return pathMentions(parsed);
    return mentionsIn(file.document(), skill.files, posix.dirname(file.path), folderNameOf(skill));
  }),
);

export const mentionsOf = (parsed: ParsedSkill, file: MarkdownFile): PathMention[] => mentionReader(parsed)(file);

/** The mentions of a file that pass a cheap test. Only for those are the words around them read. */
export function namedPathsIn(
  parsed: ParsedSkill,
  file: MarkdownFile,
  isWanted: (mention: PathMention) => boolean,
): NamedPath[] {
  return mentionsOf(parsed, file)
    .filter(isWanted)
    .slice(0, MAX_JUDGED)
    .map((mention) => ({
      role: roleOf(mention, file.text),
      ownership: ownershipOf(mention.path, parsed.skill.files),
      file,
      parsed,
      ...mention,
    }));
}

/**
 * A template's paths are for the place that it is copied to, and a copied page's for the place that it came from.
 * A README is for people, and a log or a plan tells of another time.
 */
export function instructsAgent({ path, text, namedAt }: MarkdownFile): boolean {
  if (!namedAt) return true;
  return !cues.template.test(path) && !FOR_PEOPLE.test(path) && !cues.copiedFrom.test(text.slice(0, HEAD_LENGTH));
}

/** SKILL.md, and the other Markdown files that instruct the agent and whose text makes them worth parsing. */
export function filesToCheck(parsed: ParsedSkill, isSuspect: (file: MarkdownFile) => boolean): MarkdownFile[] {
  return markdownFilesOf(parsed).filter((file) => !file.namedAt || (instructsAgent(file) && isSuspect(file)));
}

/** The sentence that holds a path, or the words that lead into its block. */
export function wordsAround(mention: PathMention): string {
  const { passage, block } = mention;
  return (passage ? overlapping(passage.sentences, mention)[0] : block?.leadIn)?.text.slice(0, MAX_WORDS) ?? '';
}

/** The command that holds a path or, where none does, the last one before it. */
export function stepAt({ parsed, file, start }: NamedPath): CommandStep | undefined {
  return commandStepsIn(parsed, file).findLast((step) => step.start <= start);
}

/** Whether the path is what a command starts. */
export function isRun(named: NamedPath): boolean {
  const target = stepAt(named)?.target;
  return !!target && target.start <= named.start && named.end <= target.end;
}
