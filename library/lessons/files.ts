import { existsSync } from 'node:fs';
import { basename, dirname, join, relative, sep } from 'node:path';
import { globSync } from 'tinyglobby';
import { writeWhole } from '../../workspace/files/write-file';
import { t } from '../../workspace/locale';
import { ancestors, isProjectRoot, projectRoot } from '../../workspace/project';
import { kindOf } from '../../workspace/skills';
import { readSkillText } from '../../workspace/snapshot';
import { UserError } from '../../workspace/user-error';
import { type Lesson, readLesson } from './lesson';

export const LESSONS_FOLDER = 'lessons';

export interface StoredLesson extends Lesson {
  path: string;
}

/** What a collection keeps beside its lessons: its front page, its template, and whatever starts with `_` or `.`. */
const NO_LESSON = /^(?:[_.]|(?:readme|template|index|contributing)(?:\.[\w-]+)?\.md$)/i;

/** The project whose lessons serve a folder. Outside any project, the nearest folder that has some. */
export function lessonsRoot(folder: string): string {
  const root = projectRoot(folder);
  if (isProjectRoot(root)) return root;
  return ancestors(root).find((each) => kindOf(join(each, LESSONS_FOLDER)) === 'folder') ?? root;
}

export function isLessonFile(path: string): boolean {
  if (!/\.md$/i.test(path) || !path.split(sep).includes(LESSONS_FOLDER)) return false;
  const steps = relative(join(lessonsRoot(dirname(path)), LESSONS_FOLDER), path).split(sep);
  return !steps.some((step) => NO_LESSON.test(step));
}

const idOf = (name: string): string => name.replace(/\.md$/i, '').normalize();

export function lessonAt(path: string): StoredLesson {
  const text = readSkillText(path).replace(/^\uFEFF/, '');
  return { ...readLesson(idOf(basename(path)), text), path };
}

/** A project's lessons, in subfolders too, sorted by path. */
export function loadLessons(root: string): StoredLesson[] {
  const cwd = join(root, LESSONS_FOLDER);
  return globSync('**/*.md', { cwd, caseSensitiveMatch: false })
    .filter((path) => !path.split('/').some((step) => NO_LESSON.test(step)))
    .sort()
    .map((path) => lessonAt(join(cwd, path)));
}

/** The lesson that a user names by its id or its path. */
export function findLesson(root: string, name: string): StoredLesson {
  if (kindOf(name) === 'file') return lessonAt(name);
  const [lesson, other] = loadLessons(root).filter(({ id }) => id === idOf(name));
  if (lesson && other) {
    throw new UserError(
      t(
        `Both ${lesson.path} and ${other.path} are "${lesson.id}". Give the path.`,
        `${lesson.path} 和 ${other.path} 都叫“${lesson.id}”。请给出路径。`,
      ),
    );
  }
  if (lesson) return lesson;
  throw new UserError(t(`There is no lesson "${name}".`, `没有名为“${name}”的经验。`), {
    code: 'list-names',
    of: 'lessons',
  });
}

/** Saves a new lesson under a name made from its title, and returns its path. It replaces no file. */
export function addLesson(root: string, title: string, text: string): string {
  const words = title.toLowerCase().match(/[\p{L}\p{N}]+/gu) ?? [];
  const slug = [...words.join('-')].slice(0, 60).join('').replace(/-$/, '');
  // Windows has no file called `con.md`.
  const isReserved = !slug || NO_LESSON.test(`${slug}.md`) || /^(con|prn|aux|nul|com\d|lpt\d)$/.test(slug);
  const stem = join(root, LESSONS_FOLDER, isReserved ? `lesson${slug && `-${slug}`}` : slug);
  let path = `${stem}.md`;
  for (let count = 2; existsSync(path); count++) path = `${stem}-${count}.md`;
  writeWhole(path, text);
  return path;
}
