import MiniSearch from 'minisearch';
import { termsOf } from '../terms';
import { type CreditedLesson, netCredit } from './credited';

/** A match this much weaker than the best shares only a stray word with the query. */
const WEAKEST_SHARE = 0.1;

function weightOf(lesson: CreditedLesson): number {
  return (lesson.status === 'published' ? 1 : 0.5) * (1 + Math.tanh(netCredit(lesson) / 3) / 2);
}

/** The lessons that match, best first: by BM25, with a draft at half weight and credit counting up to a half more. */
export function searchLessons(lessons: CreditedLesson[], query: string): CreditedLesson[] {
  const index = new MiniSearch({ fields: ['title', 'labels', 'body'], tokenize: termsOf, processTerm: (term) => term });
  index.addAll(
    lessons.map(({ title, domain, tags, commands, text, frontmatter }, id) => ({
      id,
      title,
      labels: [domain, ...tags, ...commands].join(' '),
      body: text.slice(frontmatter.bodyStart),
    })),
  );
  const hits = index.search([...new Set(termsOf(query))].join(' '), {
    tokenize: (terms) => terms.split(' '),
    boost: { title: 3, labels: 2 },
    boostDocument: (id) => (lessons[id] ? weightOf(lessons[id]) : 0),
    // One Chinese character is a word, and the index holds pairs.
    prefix: (term) => term.length >= 4 || /^\p{sc=Han}$/u.test(term),
    fuzzy: (term) => /^[a-z]{6,}$/.test(term) && 1,
  });
  return hits
    .filter(({ score }) => score >= (hits[0]?.score ?? 0) * WEAKEST_SHARE)
    .flatMap(({ id }) => lessons[id] ?? []);
}
