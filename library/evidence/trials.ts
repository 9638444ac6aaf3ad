import { existsSync, realpathSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { loadCases } from '../../workspace/cases/load';
import { casesHash } from '../../workspace/fingerprint';
import { ancestorsInRepository } from '../../workspace/project';
import { type Damage, damageOf } from '../ledger/damage';
import { type Entry, entriesOf } from '../ledger/entries';
import { type Binding, byTime, type LedgerEvent, type Measurement, type SkillReference } from '../ledger/events';
import { asidePath, ledgerPath, portablePath, readLedger } from '../ledger/file';

/** An evaluation of all of a skill's cases that ended in a measurement. */
export interface Trial {
  entry: Entry;
  binding: Binding;
  measurement: Measurement;
  at: string;
  /** A later line of the ledger that cannot be read, and may have undone it. */
  damage?: Damage;
}

/** What the ledgers hold on one skill, oldest first. */
export interface Evidence {
  trials: Trial[];
  /** Architecture marks and admissions. */
  remarks: Extract<LedgerEvent, { content: string }>[];
}

const read = new Map<string, { stamp: string; evidence: Evidence }>();

/** The share of runs that may pass in both arms while they still count as failing. */
const NEXT_TO_NONE = 0.1;

/** Version 1 recorded no caveat, but its counts show two of them. */
function upgraded(measurement: Measurement): Measurement {
  const { verdict, casesLeftOut } = measurement;
  if (verdict === 'hurts') return measurement;
  const bothFail = [measurement.with, measurement.without].every(
    ({ passed, failed }) => passed <= NEXT_TO_NONE * (passed + failed),
  );
  if (bothFail && verdict !== 'helps') return { ...measurement, caveat: 'both-fail' };
  return casesLeftOut > 0 ? { ...measurement, caveat: 'ungraded' } : measurement;
}

function trialsIn(entry: Entry): Trial[] {
  const { binding } = entry.prediction;
  const last = entry.history.findLast((each) => each.measurement && each.source !== 'agent');
  if (!binding?.allCases || !last?.measurement) return [];
  return [{ entry, binding, measurement: last.v === 1 ? upgraded(last.measurement) : last.measurement, at: last.at }];
}

/** A damaged line does not affect later trials, nor other skills if it is known which skill it was about. */
function withDamage(trial: Trial, damages: Damage[], entries: Entry[]): Trial {
  const { skill, content } = trial.binding;
  const concerns = (id: string): boolean => {
    const { binding } = entries.find(({ prediction }) => prediction.id === id)?.prediction ?? {};
    return binding?.skill.name === skill.name || binding?.content === content;
  };
  const damage = damages.find(({ at, entry }) => at >= trial.at && (!entry || concerns(entry)));
  return damage ? { ...trial, damage } : trial;
}

/** Caches each ledger until it grows, because a library survey asks once for each skill. */
function evidenceAt(root: string): Evidence {
  const stats = [ledgerPath(root), asidePath(root)].map((path) => (existsSync(path) ? statSync(path) : undefined));
  if (!stats.some(Boolean)) return { trials: [], remarks: [] };
  const stamp = stats.map((each) => `${each?.size}@${each?.mtimeMs}`).join();
  const known = read.get(root);
  if (known?.stamp === stamp) return known.evidence;
  const ledger = readLedger(root);
  const [entries, damages] = [entriesOf(ledger), damageOf(root, ledger)];
  const evidence = {
    trials: entries.flatMap(trialsIn).map((trial) => withDamage(trial, damages, entries)),
    remarks: ledger.events.filter((event) => 'content' in event),
  };
  read.set(root, { stamp, evidence });
  return evidence;
}

/**
 * What was recorded of the skill in this folder, of the same skill before it moved, and of any copy with the same
 * content. `content` is asked for only where a ledger knows the name.
 */
export function evidenceOn(skillFolder: string, name: string, content: () => string | undefined): Evidence {
  // A linked skill may have been evaluated at either end of the link.
  const folders = [...new Set([skillFolder, realpathSync.native(skillFolder)])];
  const places = folders.flatMap((folder) =>
    // Search up to the repository's top, so that evidence survives when `git init` or a settings file moves the root.
    ancestorsInRepository(folder).map((root) => ({ root, path: portablePath(root, folder) })),
  );
  const found = places.map(({ root, path }): Evidence => {
    const { trials, remarks } = evidenceAt(root);
    const admitted = remarks.filter(({ type, skill }) => type === 'admission' && skill.path === path);
    const isOurs = (skill: SkillReference, hash: string): boolean =>
      skill.path === path ||
      admitted.some((admission) => admission.content === hash) ||
      (skill.name === name && (hash === content() || !existsSync(join(root, skill.path))));
    return {
      trials: trials.filter(({ binding }) => isOurs(binding.skill, binding.content)),
      remarks: remarks.filter((each) =>
        each.type === 'admission' ? admitted.includes(each) : isOurs(each.skill, each.content),
      ),
    };
  });
  return {
    trials: found.flatMap(({ trials }) => trials).sort(byTime),
    remarks: found.flatMap(({ remarks }) => remarks).sort(byTime),
  };
}

/** `undefined` where the cases cannot be read, which no evidence matches. */
export function currentCasesHash(skillFolder: string): string | undefined {
  try {
    return casesHash(loadCases(skillFolder));
  } catch {
    return undefined;
  }
}
