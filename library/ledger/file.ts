import { randomBytes } from 'node:crypto';
import { appendFileSync, existsSync, mkdirSync, realpathSync } from 'node:fs';
import { dirname, join, relative } from 'node:path';
import { privateFolder } from '../../workspace/files/private-folder';
import { readText } from '../../workspace/files/text-file';
import { projectRoot } from '../../workspace/project';
import { withForwardSlashes } from '../../workspace/snapshot';
import { LEDGER_VERSION, type LedgerEvent, ledgerEvent, type SkillReference, type Unstamped } from './events';
import { type Ledger, parseLedger, type SkippedLine } from './parse';

/** Git reads these beside the ledger, so nobody has anything to set up. */
const UNION_MERGE = ['ledger.jsonl merge=union', '.gitattributes merge=union'];

let keptAside = false;

export function ledgerPath(root: string): string {
  return join(root, '.skillgauge', 'ledger.jsonl');
}

/** Events that wait, unseen by git, to be added to the ledger. */
export function asidePath(root: string): string {
  return join(root, '.skillgauge', 'unshared', 'ledger.jsonl');
}

/** For a command that must leave `git status` as it found it: from now on this process writes events aside. */
export function keepLedgerAside(): void {
  keptAside = true;
}

/** Finds the project whose ledger covers a folder. A linked skill belongs to the project that the link leads into. */
export function ledgerRoot(folder: string): string {
  return projectRoot(realpathSync.native(folder));
}

/** A path as the ledger writes it, so that it holds in any clone on any system. */
export function portablePath(root: string, path: string): string {
  return withForwardSlashes(relative(root, path)).normalize() || '.';
}

export function skillReference(root: string, name: string, folder: string): SkillReference {
  return { name, path: portablePath(realpathSync.native(root), realpathSync.native(folder)) };
}

function textOf(path: string): string {
  return existsSync(path) ? readText(path) : '';
}

/** The shared file and, after it, the events that were kept aside. */
export function readLedger(root: string): Ledger {
  return parseLedger(`${textOf(ledgerPath(root))}\n${textOf(asidePath(root))}`);
}

export function skippedLines(root: string): (SkippedLine & { file: string })[] {
  return [ledgerPath(root), asidePath(root)].flatMap((file) =>
    parseLedger(textOf(file)).skipped.map((each) => ({ ...each, file })),
  );
}

/** Uses one appending write, which the system keeps atomic, so there is no lock that a killed process could leave behind. */
function appendLines(path: string, lines: string[]): void {
  if (lines.length === 0) return;
  const torn = /[^\n]/.test(textOf(path).slice(-1));
  appendFileSync(path, `${torn ? '\n' : ''}${lines.join('\n')}\n`, { flush: true });
}

/** The schema puts `v` first, which the reader relies on after a torn line. */
const lineOf = (event: LedgerEvent): string => JSON.stringify(ledgerEvent.parse(event));

/** The events that were kept aside and are not yet in the shared file. */
export function unsharedEvents(root: string): LedgerEvent[] {
  const { events } = parseLedger(textOf(asidePath(root)));
  if (events.length === 0) return [];
  const shared = new Set(parseLedger(textOf(ledgerPath(root))).events.map(({ id }) => id));
  return events.filter(({ id }) => !shared.has(id));
}

/** Adds to the shared file what was kept aside, and then these events as they are. All is on the disk on return. */
export function shareEvents(root: string, events: LedgerEvent[] = []): void {
  const lines = [...unsharedEvents(root), ...events].map(lineOf);
  if (lines.length === 0) return;
  const path = ledgerPath(root);
  const attributes = join(dirname(path), '.gitattributes');
  mkdirSync(dirname(path), { recursive: true });
  const present = textOf(attributes);
  appendLines(
    attributes,
    UNION_MERGE.filter((line) => !present.includes(line)),
  );
  appendLines(path, lines);
}

/** Adds a new event, and returns its id. */
export function appendEvent(root: string, event: Unstamped<LedgerEvent>): string {
  const id = event.id ?? randomBytes(6).toString('hex');
  const { events } = readLedger(root);
  if (events.some((each) => each.id === id)) return id;
  // Date the event after every known one, even if a colleague's clock runs ahead.
  const latest = Date.parse(events.at(-1)?.at ?? '') || 0;
  const at = new Date(Math.max(Date.now(), latest + 1)).toISOString();
  const stamped: LedgerEvent = { ...event, v: LEDGER_VERSION, id, at };
  if (keptAside) {
    privateFolder(dirname(asidePath(root)));
    appendLines(asidePath(root), [lineOf(stamped)]);
  } else shareEvents(root, [stamped]);
  return id;
}
