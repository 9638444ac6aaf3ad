import { lessonsRoot, loadLessons } from './files';
import { partsOf } from './parts';

/** A shorter remedy, such as "Retry.", may well be the author's own. */
const SHORTEST_REMEDY = 12;

const lettersOf = (text: string): string => text.toLowerCase().replace(/[^\p{L}\p{N}]+/gu, '');

/** The ids of the lessons that a skill relies on: it names their file, or holds their fix as the quick-fix writes it. */
export function lessonsReliedOn(folder: string, skillText: string): string[] {
  const letters = lettersOf(skillText);
  const named = new Set([...skillText.matchAll(/\blessons\/(?:[^\s/]+\/){0,4}([^\s/]+)\.md/g)].map(([, id]) => id));
  return loadLessons(lessonsRoot(folder))
    .filter((lesson) => {
      const remedy = lettersOf((lesson.status === 'published' && partsOf(lesson).fix?.gist) || '');
      return named.has(lesson.id) || (remedy.length >= SHORTEST_REMEDY && letters.includes(remedy));
    })
    .map(({ id }) => id);
}
