import { type Credit, creditOf } from '../ledger/credit';
import { entriesOf } from '../ledger/entries';
import { readLedger } from '../ledger/file';
import { loadLessons, type StoredLesson } from './files';

export interface CreditedLesson extends StoredLesson {
  credit: Credit;
}

export function netCredit({ credit }: CreditedLesson): number {
  return credit.verified - credit.refuted;
}

/** A project's lessons but the archived ones, best-credited first. Their authors' own confidence only breaks ties. */
export function creditedLessons(root: string): CreditedLesson[] {
  const credits = creditOf(entriesOf(readLedger(root)), 'lessons');
  return loadLessons(root)
    .filter(({ status }) => status !== 'archived')
    .map((lesson) => ({ ...lesson, credit: credits.get(lesson.id) ?? { verified: 0, refuted: 0 } }))
    .sort((a, b) => netCredit(b) - netCredit(a) || (b.confidence ?? 0.5) - (a.confidence ?? 0.5));
}

export function publishedLessons(root: string): CreditedLesson[] {
  return creditedLessons(root).filter(({ status }) => status === 'published');
}
