import { byTime, LEDGER_VERSION, type LedgerEvent, ledgerEvent } from './events';

export interface SkippedLine {
  line: number;
  cause: 'damaged' | 'newer-version';
}

export interface Ledger {
  /** Oldest first, each once, whatever their order in the file. */
  events: LedgerEvent[];
  /** They stay in the file. */
  skipped: SkippedLine[];
}

// Quotes inside JSON strings are escaped, so this can only be where a record starts.
export const RECORD_START = /(?=\{"v":)/;

function parseRecord(text: string): LedgerEvent | SkippedLine['cause'] {
  try {
    const value = JSON.parse(text);
    if (typeof value?.v === 'number' && value.v > LEDGER_VERSION) return 'newer-version';
    return ledgerEvent.safeParse(value).data ?? 'damaged';
  } catch {
    return 'damaged';
  }
}

/** A line's one record or, where a writer appended to a torn line, each of its parts. */
function parseLine(line: string): ReturnType<typeof parseRecord>[] {
  const whole = parseRecord(line);
  return whole === 'damaged' ? line.split(RECORD_START).map(parseRecord) : [whole];
}

function chronological(a: LedgerEvent, b: LedgerEvent): number {
  return byTime(a, b) || (JSON.stringify(a) < JSON.stringify(b) ? -1 : 1);
}

/** Never throws. A git merge may put lines in any order and repeat them, so neither means anything. */
export function parseLedger(text: string): Ledger {
  const events: LedgerEvent[] = [];
  const skipped: SkippedLine[] = [];
  for (const [index, line] of text.split(/\r\n?|\n/).entries()) {
    if (line.trim() === '') continue;
    for (const record of parseLine(line.trim())) {
      if (typeof record !== 'string') events.push(record);
      else if (skipped.at(-1)?.line !== index + 1) skipped.push({ line: index + 1, cause: record });
    }
  }
  const byId = new Map<string, LedgerEvent>();
  for (const event of events.sort(chronological)) if (!byId.has(event.id)) byId.set(event.id, event);
  return { events: [...byId.values()], skipped };
}
