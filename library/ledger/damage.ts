import { existsSync } from 'node:fs';
import { readText } from '../../workspace/files/text-file';
import { asidePath, ledgerPath } from './file';
import { type Ledger, parseLedger, RECORD_START } from './parse';

/** A line that cannot be read, and may have held a verdict. */
export interface Damage {
  file: string;
  line: number;
  /** When it was written, or else the time of the latest event above it. */
  at: string;
  /** The entry that it spoke of, where that much of it is left. */
  entry?: string;
}

const CONFLICT_MARK = /^([<=>|])\1{6}/;

function damageIn(file: string, { events }: Ledger): Damage[] {
  const text = existsSync(file) ? readText(file) : '';
  const lines = text.split(/\r\n?|\n/);
  let [latest, linesRead] = ['', 0];
  return parseLedger(text).skipped.flatMap(({ line }) => {
    const above = parseLedger(lines.slice(linesRead, line - 1).join('\n')).events.at(-1)?.at ?? '';
    if (above > latest) latest = above;
    linesRead = line;
    const [remains = ''] = (lines[line - 1] ?? '').split(RECORD_START);
    const field = (key: string): string | undefined => new RegExp(`"${key}":"([^"]*)"`).exec(remains)?.[1];
    const type = field('type') ?? 'settlement';
    // A settlement counts for nothing without its prediction.
    const wasSettled = events.some((event) => event.type === 'settlement' && event.entry === field('id'));
    if (CONFLICT_MARK.test(remains) || (type !== 'settlement' && !wasSettled)) return [];
    const written = field('at') ?? '';
    const entry = events.find(({ id }) => id === field('entry'))?.id;
    return { file, line, entry, at: Date.parse(written) ? new Date(written).toISOString() : latest };
  });
}

/** The lines of a project's ledger that may have undone what was verified before them. */
export function damageOf(root: string, ledger: Ledger): Damage[] {
  if (ledger.skipped.length === 0) return [];
  return [ledgerPath(root), asidePath(root)].flatMap((file) => damageIn(file, ledger));
}
