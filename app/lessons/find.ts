import type { Credit } from '../../library/ledger/credit';
import { creditedLessons } from '../../library/lessons/credited';
import { findLesson, lessonsRoot, loadLessons } from '../../library/lessons/files';
import { type Advice, adviceOf } from '../../library/lessons/known-failures';
import type { Lesson } from '../../library/lessons/lesson';
import { lessonFindings, whyMisread } from '../../library/lessons/lint';
import { searchLessons } from '../../library/lessons/search';
import { type PlacedFinding, placeFindings } from '../../workspace/linting/report';
import { t } from '../../workspace/locale';

export interface LessonQuery {
  folder: string;
  /** Without a query, all lessons are listed, best-credited first. */
  query?: string;
  limit?: number;
  /** Whether drafts are left out. */
  published?: boolean;
}

/** Only a search gives the problem and the fix, because they cost a parse of the Markdown. */
export interface ListedLesson
  extends Pick<Lesson, 'id' | 'title' | 'domain' | 'status' | 'confidence'>,
    Partial<Pick<Advice, 'problem' | 'fix'>> {
  path: string;
  credit: Credit;
}

/** `misread` are the lessons that a search may miss, because their files are faulty. */
export function listLessons({ folder, query, limit, published }: LessonQuery): {
  lessons: ListedLesson[];
  misread: { path: string; cause: string }[];
} {
  const all = creditedLessons(lessonsRoot(folder));
  const wanted = all.filter(({ status }) => !published || status === 'published');
  const found = query === undefined ? wanted : searchLessons(wanted, query).slice(0, limit);
  const lessons = found.map((lesson) => {
    const { id, title, domain, status, confidence, path, credit } = lesson;
    return { id, title, domain, status, confidence, path, credit, ...(query !== undefined && adviceOf(lesson)) };
  });
  const causes = all.map((lesson) => ({ path: lesson.path, cause: whyMisread(lesson, t) ?? '' }));
  return { lessons, misread: causes.filter(({ cause }) => cause) };
}

/** With no `names`, all of the project's lessons are linted. */
export function lintLessons({
  folder,
  names,
}: {
  folder: string;
  names: string[];
}): { path: string; findings: PlacedFinding[] }[] {
  const root = lessonsRoot(folder);
  const lessons = names.length > 0 ? names.map((name) => findLesson(root, name)) : loadLessons(root);
  return lessons.map((lesson) => ({
    path: lesson.path,
    findings: placeFindings(lesson.text, lessonFindings(lesson, t)),
  }));
}
