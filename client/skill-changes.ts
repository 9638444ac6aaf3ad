import { basename, dirname, extname } from 'node:path';
import { Disposable, type Uri } from 'vscode';
import { evidenceChanged } from './app/requests';
import { isSkillFile, skillAround } from './current-skill';
import { watch } from './watching';

const BATCH_MS = 500;

/** What an evaluation writes as it goes, and what tools keep for themselves. */
export const CHURN = /[\\/](?:\.git|node_modules|\.skillgauge[\\/]runs)(?:[\\/]|$)/;

/** Whether a change to this path may alter the library even outside any known skill. A moved folder gives one event. */
export function bearsOnLibrary(uri: Uri): boolean {
  const name = basename(uri.fsPath);
  return isSkillFile(uri) || extname(name) === '' || name === 'ledger.jsonl' || name === 'skillgauge.json';
}

/** Tells when a skill, the settings or the evidence may have changed, here or by another program. */
export function onSkillsChanged(listener: () => void): Disposable {
  const folders = new Set<string>();
  let isCertain = false;
  let timer: NodeJS.Timeout | undefined;
  const settle = (): void => {
    const hasChanged = isCertain || [...folders].some(skillAround);
    isCertain = false;
    folders.clear();
    if (hasChanged) listener();
  };
  const note = (uri?: Uri): void => {
    if (uri && CHURN.test(uri.fsPath)) return;
    if (!uri || bearsOnLibrary(uri)) isCertain = true;
    else folders.add(dirname(uri.fsPath));
    timer ??= setTimeout(() => {
      timer = undefined;
      settle();
    }, BATCH_MS);
  };
  return Disposable.from(
    watch('**', note),
    evidenceChanged.event(() => note()),
    new Disposable(() => clearTimeout(timer)),
  );
}
