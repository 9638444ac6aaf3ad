import { isUtf8 } from 'node:buffer';
import * as z from 'zod';
import { SKILL_FILE } from '../../rubric/model/markdown-files';
import { differingFiles, type SkillFile, type SkillFiles } from '../../workspace/content/skill-files';

const LEAVES_THE_SKILL = /(?:^|[\\/])(?:\.\.|\.git|)(?:[\\/]|$)/i;

const storedFileSchema = z.object({
  content: z.string(),
  encoding: z.enum(['utf8', 'base64']),
  executable: z.boolean(),
});
export type StoredFile = z.infer<typeof storedFileSchema>;

/** One file of a skill, by its path from the skill's folder. A side is absent where there is no such file. */
export const changeSchema = z.object({
  path: z.string().refine((path) => !LEAVES_THE_SKILL.test(path), "Expected a path inside the skill's folder"),
  before: storedFileSchema.optional(),
  after: storedFileSchema.optional(),
});
export type Change = z.infer<typeof changeSchema>;

/** Two versions of a skill: both texts of SKILL.md, and the other files that differ. */
export interface Edit {
  current: string;
  candidate: string;
  files: Change[];
}

export function storedFile({ content, executable }: SkillFile): StoredFile {
  const encoding = isUtf8(content) && !content.includes(0) ? 'utf8' : 'base64';
  return { content: content.toString(encoding), encoding, executable };
}

export const bytesIn = ({ content, encoding }: StoredFile): Buffer => Buffer.from(content, encoding);

/** Empty for a file that is absent or not text. */
export const textIn = (file: StoredFile | undefined): string => (file?.encoding === 'utf8' ? file.content : '');

export function changesBetween(before: SkillFiles, after: SkillFiles): Change[] {
  return differingFiles(before, after).map((path) => {
    const [was, is] = [before.get(path), after.get(path)];
    return { path, before: was && storedFile(was), after: is && storedFile(is) };
  });
}

/** Every file that an edit changes, SKILL.md first. */
export function changesOf({ current, candidate, files }: Edit): Change[] {
  const file = (content: string): StoredFile => ({ content, encoding: 'utf8', executable: false });
  return current === candidate
    ? files
    : [{ path: SKILL_FILE, before: file(current), after: file(candidate) }, ...files];
}

export const reversed = (changes: Change[]): Change[] =>
  changes.map(({ path, before, after }) => ({ path, before: after, after: before }));

/** Joins changes that were made one after another, so that each file has one. */
export function combined(changes: Change[]): Change[] {
  const byPath = new Map<string, Change>();
  for (const change of changes)
    byPath.set(change.path, { ...change, before: (byPath.get(change.path) ?? change).before });
  return [...byPath.values()];
}

export function withChanges(files: SkillFiles, changes: Change[]): SkillFiles {
  const changed = new Map(files);
  for (const { path, after } of changes) {
    if (after) changed.set(path, { content: bytesIn(after), executable: after.executable });
    else changed.delete(path);
  }
  return changed;
}
