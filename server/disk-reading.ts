import { statSync } from 'node:fs';
import { basename, dirname, join } from 'node:path';
import { isDeepStrictEqual } from 'node:util';
import { MAX_SKILL_BYTES } from '../rubric/limits';
import { memoize } from '../rubric/memoize';
import type { SkillFiles } from '../rubric/snapshot';
import { filesAround, remembered } from '../workspace/snapshot';

/** Differs once a file has been written, replaced, made or removed. */
export function stampOf(path: string): string {
  try {
    const stats = statSync(path, { throwIfNoEntry: false });
    return stats ? `${stats.ino} ${stats.size} ${stats.mtimeMs} ${stats.ctimeMs}` : '';
  } catch {
    return '';
  }
}

/** About 60 files that no check has asked for. */
const KEPT_CHARACTERS = 10_000;

/** Keeps what is read from a file for as long as its stamp stays the same, so that a keystroke does not read it again. */
export function byStamp<Value>(read: (path: string) => Value): (path: string, stamp: string) => Value {
  const known = memoize(KEPT_CHARACTERS, (key) => ({ value: read(key.slice(key.indexOf('\n') + 1)) }));
  return (path, stamp) => known(`${stamp}\n${path}`).value;
}

const savedFile = byStamp((path) => filesAround(dirname(path)).read(basename(path)));

/**
 * The questions that a check put to the disk, with their answers. Asking them again tells whether the check still
 * holds. Unlike file watchers, that works in every client, outside the workspace and through symbolic links.
 */
export class DiskReading {
  private readonly questions = new Map<string, { ask: () => unknown; answer: unknown }>();

  constructor(private readonly textInEditor: (path: string) => string | undefined) {}

  /** Asks once, and gives the same answer from then on. */
  ask<Answer>(subject: string, ask: () => Answer): Answer {
    const question = this.questions.get(subject) ?? { ask, answer: ask() };
    this.questions.set(subject, question);
    return question.answer as Answer;
  }

  /** Call it before reading the file, so that a change in between is not missed. Gives its stamp. */
  noteFile(path: string): string {
    return this.ask(`file ${path}`, () => stampOf(path));
  }

  /** A file's text where it is open in the editor, saved or not. */
  openText(path: string): string | undefined {
    return this.ask(`open ${path}`, () => this.textInEditor(path));
  }

  /** The files around a skill, noting each one that is looked at. */
  filesAround(folder: string): SkillFiles {
    const files = filesAround(folder);
    return {
      list: remembered((path) => this.ask(`folder ${path}`, () => filesAround(folder).list(path))),
      read: remembered((path) => {
        const file = join(folder, path);
        const stamp = this.noteFile(file);
        const open = /\.md$/i.test(path) ? this.openText(file) : undefined;
        return open !== undefined && open.length <= MAX_SKILL_BYTES ? open : savedFile(file, stamp);
      }),
      isExecutable: (path) => this.ask(`mode ${path}`, () => filesAround(folder).isExecutable(path)),
      gainedCrlf: files.gainedCrlf,
    };
  }

  hasChanged(): boolean {
    try {
      return [...this.questions.values()].some(({ ask, answer }) => !isDeepStrictEqual(ask(), answer));
    } catch {
      // A file went away while it was being read.
      return true;
    }
  }
}
