import { existsSync } from 'node:fs';
import { dirname } from 'node:path';
import { t } from '../../workspace/locale';
import { findSkills } from '../../workspace/skills';
import { UserError } from '../../workspace/user-error';
import { type Credit, creditOf } from './credit';
import { type Entry, type EntryState, entriesOf } from './entries';
import { type Admission, byTime, type Move, type Prediction, type Settlement } from './events';
import { asidePath, ledgerPath, ledgerRoot, readLedger, skippedLines, unsharedEvents } from './file';
import type { SkippedLine } from './parse';

/** An entry as it is listed. `root` is the project whose ledger holds it. */
export interface ListedEntry extends Omit<Prediction, 'v' | 'type'>, Pick<Entry, 'history'> {
  root: string;
  state: EntryState;
  /** Of the settlement that decides. Absent where the entry was never settled. */
  source?: Settlement['source'];
  note?: string;
}

export interface NamedCredit extends Credit {
  kind: 'skill' | 'lesson';
  name: string;
}

/** What the ledgers of some projects hold. Lists are oldest first, and credit is best first. */
export interface Overview {
  entries: ListedEntry[];
  credit: NamedCredit[];
  /** Admissions, archivals and restorations. */
  changes: ((Admission | Move) & { root: string })[];
  skipped: (SkippedLine & { file: string })[];
  /** Events that wait outside git. */
  unshared: number;
}

const SHORTEST_ID = 4;

/** The projects at or under some folders that have a ledger. Outside any repository, each skill is a project. */
export function ledgerRootsIn(folders: string[]): string[] {
  const roots = [...folders, ...findSkills(folders).files.map(dirname)].map(ledgerRoot);
  return [...new Set(roots)].filter((root) => [ledgerPath(root), asidePath(root)].some(existsSync));
}

function listed(root: string, { prediction, state, settlement, history }: Entry): ListedEntry {
  const { v: _version, type: _type, ...told } = prediction;
  return { ...told, root, state, source: settlement?.source, note: settlement?.note, history };
}

export function overviewOf(roots: string[]): Overview {
  const ledgers = roots.map((root) => ({ root, ...readLedger(root) }));
  // Admission copies a skill's evidence, so two ledgers may hold one entry.
  const held = ledgers.flatMap((ledger) => entriesOf(ledger).map((entry) => ({ root: ledger.root, entry })));
  const unique = [...new Map(held.reverse().map((each) => [each.entry.prediction.id, each])).values()];
  const entries = unique.map(({ entry }) => entry);
  const creditFor = (kind: NamedCredit['kind']): NamedCredit[] =>
    [...creditOf(entries, `${kind}s`)].map(([name, credit]) => ({ kind, name, ...credit }));
  return {
    entries: unique.map(({ root, entry }) => listed(root, entry)).sort(byTime),
    credit: [...creditFor('skill'), ...creditFor('lesson')].sort(
      (a, b) => b.verified - b.refuted - (a.verified - a.refuted) || a.name.localeCompare(b.name),
    ),
    changes: ledgers
      .flatMap(({ root, events }) =>
        events.filter((event) => event.type === 'admission' || 'archive' in event).map((event) => ({ ...event, root })),
      )
      .sort(byTime),
    skipped: roots.flatMap(skippedLines),
    unshared: roots.flatMap(unsharedEvents).length,
  };
}

/** The entry with this id, or with an id that starts so. */
export function entryNamed(folder: string, typed: string): ListedEntry {
  const id = typed.trim().toLowerCase();
  const among = (roots: string[]): ListedEntry[] =>
    overviewOf(roots).entries.filter((each) => each.id === id || (id.length >= SHORTEST_ID && each.id.startsWith(id)));
  const near = among([ledgerRoot(folder)]);
  const [entry, other] = near.length > 0 ? near : among(ledgerRootsIn([folder]));
  if (entry && !other) return entry;
  if (entry)
    throw new UserError(
      t(`Several entries start with ${id}. Give more of the id.`, `有多个条目以 ${id} 开头，请给出更完整的编号。`),
    );
  throw new UserError(t(`The ledger has no entry ${id}.`, `账本中没有条目 ${id}。`), {
    code: 'list-names',
    of: 'ledger',
  });
}
