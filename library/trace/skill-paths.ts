import { posix } from 'node:path';
import picomatch from 'picomatch';
import { folderNameOf } from '../../rubric/frontmatter/name';
import type { ParsedSkill } from '../../rubric/parsed-skill';
import { shippedFiles } from '../../rubric/resources/locate';

const OTHER_SKILL = /(?:^|\/)skills\/[^/]+\//;
/** Every project has these, so only a path through the skill's folder means the skill's own. */
const COMMON_NAME = /^(?:skill|readme|license|changelog|agents|claude|package|requirements)(?:\.\w+)?$/i;
const MAX_PATH = 1000;

/** Tells which of a skill's files a path in a log means, wherever the skill was installed. */
export class SkillPaths {
  /** Its folder's name, and the one in its frontmatter. */
  readonly names: string[];
  readonly files: readonly string[];
  private readonly byName = new Map<string, string[]>();

  constructor({ skill, frontmatter }: ParsedSkill) {
    this.names = [...new Set([folderNameOf(skill), frontmatter.text('name') || folderNameOf(skill)])];
    this.files = shippedFiles(skill.files).filter((path) => !path.startsWith('evals/'));
    for (const file of this.files) {
      const name = posix.basename(file);
      this.byName.set(name, [file, ...(this.byName.get(name) ?? [])]);
    }
  }

  /** What follows the skill's folder in a path that leads through it. */
  private within(path: string): string[] {
    const parts = path.split('/');
    return parts.flatMap((part, at) => (this.names.includes(part) ? parts.slice(at + 1).join('/') : []));
  }

  fileAt(path: string): string | undefined {
    const alike = this.byName.get(posix.basename(path));
    if (!alike) return undefined;
    const exact = this.within(path).find((rest) => alike.includes(rest));
    if (exact || OTHER_SKILL.test(path)) return exact;
    const bare = path.replace(/^[$%][^/]*\//, '');
    return alike.find((file) =>
      file.includes('/') ? `/${path}`.endsWith(`/${file}`) : file === bare && !COMMON_NAME.test(file),
    );
  }

  /** The same for a path that may hold `*` or braces. */
  filesAt(path: string): string[] {
    if (path.length > MAX_PATH) return [];
    if (!/\*|\{.*,/.test(path)) return [this.fileAt(path) ?? []].flat();
    const patterns = this.within(path).filter(Boolean);
    return patterns.length > 0 ? this.files.filter((file) => picomatch.isMatch(file, patterns)) : [];
  }

  /** A command with the skill's files named from its folder, as its text would name them. */
  portable(command: string): string {
    return command.replace(/[^\s"'=()]+/g, (word) => {
      const path = word.replace(/\\+/g, '/');
      return this.within(path).find((rest) => rest && this.files.some((file) => file.startsWith(rest))) ?? word;
    });
  }
}
