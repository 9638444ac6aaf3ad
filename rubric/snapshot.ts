/**
 * The files around a skill. Paths are relative to the skill's folder, with forward slashes; `.` is the folder itself,
 * and `..` leads above it. Answers must not change during one lint.
 */
export interface SkillFiles {
  /** A folder's entries in their true letter case, folders ending in `/`. `undefined` where there is no such folder. */
  list(folder: string): readonly string[] | undefined;
  /** A file's text. `undefined` where it is absent, unreadable or past the size limit. */
  read(path: string): string | undefined;
  /** Whether a file may be run, by git's index where it is there. `undefined` where nothing tells. */
  isExecutable?(path: string): boolean | undefined;
  /** Git gave this copy its CRLF line ends, and holds the file with LF. */
  gainedCrlf?(path: string): boolean | undefined;
}

/** All that the rubric may know of a skill. */
export interface SkillSnapshot {
  /** The SKILL.md's absolute path, with forward slashes. */
  path: string;
  /** With its byte-order mark, if the file has one. */
  text: string;
  files: SkillFiles;
}
