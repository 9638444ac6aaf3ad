import { realpathSync } from 'node:fs';
import { dirname, resolve } from 'node:path';
import { skillHash } from '../workspace/fingerprint';
import { ownerOfHostFolder } from './host-folders';
import { ledgerRoot, readLedger } from './ledger/file';
import type { SkillSummary } from './skill-summary';

export interface DuplicateName {
  name: string;
  files: string[];
  identical: boolean;
}

/** A skill that cannot be read equals no other. */
export function contentOf(file: string): string {
  try {
    return skillHash(file);
  } catch {
    return file;
  }
}

export function wasAdmitted(file: string): boolean {
  const folder = realpathSync.native(dirname(file));
  const root = ledgerRoot(folder);
  return readLedger(root).events.some(
    (event) => event.type === 'admission' && resolve(root, event.skill.path) === folder,
  );
}

export function isInstalled(file: string): boolean {
  return Boolean(ownerOfHostFolder(file)) || wasAdmitted(file);
}

/** A source and its exact copies where it was admitted or in hosts' folders, one in each, are one skill. */
export function areInstalledCopies(files: string[]): boolean {
  const places = files.map((file) => (isInstalled(file) ? dirname(dirname(file)) : 'source'));
  return new Set(places).size === files.length;
}

/** Skills that share a name, in any letter case, of which a host can load only one. */
export function duplicateNames(summaries: SkillSummary[]): DuplicateName[] {
  const groups = new Map<string, SkillSummary[]>();
  for (const summary of summaries) {
    const key = summary.name.normalize('NFKC').toLowerCase();
    groups.set(key, [...(groups.get(key) ?? []), summary]);
  }
  return [...groups].flatMap(([name, group]) => {
    if (group.length < 2) return [];
    const files = group.map(({ file }) => file);
    const identical = new Set(files.map(contentOf)).size === 1;
    return identical && areInstalledCopies(files) ? [] : [{ name, files, identical }];
  });
}
