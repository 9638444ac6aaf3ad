import { randomBytes } from 'node:crypto';
import { appendFileSync, existsSync, mkdirSync, realpathSync } from 'node:fs';
import { dirname, join, relative, sep } from 'node:path';
import { projectRoot } from '../../workspace/project';
import { readText } from '../../workspace/text-file';
import { LEDGER_VERSION, type LedgerEvent, ledgerEvent, type SkillReference, type Unstamped } from './events';
import { type Ledger, parseLedger } from './parse';

const UNION_MERGE = 'ledger.jsonl merge=union';

export function ledgerPath(root: string): string {
  return join(root, '.skillgauge', 'ledger.jsonl');
}

/** The project whose ledger speaks for a folder. A linked skill belongs to the project that the link leads into. */
export function ledgerRoot(folder: string): string {
  return projectRoot(realpathSync.native(folder));
}

/** A path as the ledger writes it, so that it holds in any clone on any system. */
export function portablePath(root: string, path: string): string {
  return relative(root, path).split(sep).join('/').normalize() || '.';
}

export function skillReference(root: string, name: string, folder: string): SkillReference {
  return { name, path: portablePath(realpathSync.native(root), realpathSync.native(folder)) };
}

function textOf(path: string): string {
  return existsSync(path) ? readText(path) : '';
}

export function readLedger(root: string): Ledger {
  return parseLedger(textOf(ledgerPath(root)));
}

/** One appending write, which the system keeps whole among other writers: there is no lock for a kill to leave behind. */
function appendLines(path: string, lines: string[]): void {
  const torn = /[^\n]/.test(textOf(path).slice(-1));
  appendFileSync(path, `${torn ? '\n' : ''}${lines.join('\n')}\n`, { flush: true });
}

/** Adds events as they are, such as those of another ledger. They are on the disk when this returns. */
export function copyEvents(root: string, events: LedgerEvent[]): void {
  if (events.length === 0) return;
  const path = ledgerPath(root);
  const attributes = join(dirname(path), '.gitattributes');
  mkdirSync(dirname(path), { recursive: true });
  if (!textOf(attributes).includes(UNION_MERGE)) appendLines(attributes, [UNION_MERGE]);
  // The schema puts `v` first, which the reader relies on after a torn line.
  appendLines(
    path,
    events.map((event) => JSON.stringify(ledgerEvent.parse(event))),
  );
}

/** Adds a new event, and returns its id. */
export function appendEvent(root: string, event: Unstamped<LedgerEvent>): string {
  const id = event.id ?? randomBytes(6).toString('hex');
  // After all that this clone has seen, even where a colleague's clock runs ahead.
  const latest = Date.parse(readLedger(root).events.at(-1)?.at ?? '') || 0;
  const at = new Date(Math.max(Date.now(), latest + 1)).toISOString();
  copyEvents(root, [{ ...event, v: LEDGER_VERSION, id, at }]);
  return id;
}
