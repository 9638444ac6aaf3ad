import { existsSync, realpathSync } from 'node:fs';
import { basename, dirname } from 'node:path';
import { skillHash } from '../../workspace/fingerprint';
import { readSummary, type SkillSummary } from '../skill-summary';
import { type Located, type Locator, locator } from './locate';
import { type Mention, type Outline, outlineOf } from './mentions';

/** `target` is absent where the skill is missing. */
export interface Use {
  mention: Mention;
  target?: Located;
}

export const realFile = (file: string): string => (existsSync(file) ? realpathSync.native(file) : file);

export const folderName = (file: string): string => basename(dirname(file));

/** The skills that one uses directly, each once. An atomic skill has none. */
function usesOf(file: string, { name, mentions }: Outline, locate: Locator): Use[] {
  const self = realFile(file);
  const folders = [...new Set([dirname(self), dirname(file)])];
  const uses = new Map<string, Use>();
  // A use is unconditional if any mention of the skill is, so prefer the first such mention.
  for (const mention of mentions.toSorted((a, b) => Number(a.conditional) - Number(b.conditional))) {
    const isOwnName = [name, folderName(self)].includes(mention.name);
    if ((isOwnName && mention.form !== 'declared') || uses.has(mention.name)) continue;
    const target = folders.reduce<Located | undefined>((found, folder) => found ?? locate(folder, mention), undefined);
    if (target || mention.form !== 'guess') uses.set(mention.name, { mention, target });
  }
  return [...uses.values()].sort((a, b) => a.mention.start - b.mention.start);
}

/** Gives the uses of the skill in a file, and reads each skill once. */
export type UseGraph = (file: string) => Use[];

/** `known` skills are used instead of the files on disk, and `outlines` saves parsing a skill again. */
export function useGraph(known: SkillSummary[] = [], outlines: ReadonlyMap<string, Outline> = new Map()): UseGraph {
  const summaries = new Map(known.map((summary) => [realFile(summary.file), summary]));
  const read = new Map<string, Use[]>();
  const locate = locator((file) => (outlines.get(file) ?? readSummary(file)).name);
  const usesAt = (file: string, summary: SkillSummary | undefined): Use[] =>
    summary
      ? usesOf(summary.file, outlineOf(summary), locate)
      : usesOf(file, outlines.get(file) ?? outlineOf(readSummary(file)), locate);
  return (file) => {
    const real = realFile(file);
    const uses = read.get(real) ?? usesAt(file, summaries.get(real));
    read.set(real, uses);
    return uses;
  };
}

/** The content of each skill that one is built on, directly or not, as the ledger keeps it. */
export function usedSkillHashes(file: string, graph: UseGraph = useGraph()): Record<string, string> {
  const self = realFile(file);
  const keys = new Map([[self, '']]);
  for (const [user, userKey] of keys) {
    for (const { target } of graph(user === self ? file : user)) {
      if (!target || keys.has(target.file)) continue;
      keys.set(target.file, `${target.personal || userKey.startsWith('~/') ? '~/' : ''}${folderName(target.file)}`);
    }
  }
  keys.delete(self);
  return Object.fromEntries([...keys].map(([used, key]) => [key.normalize(), skillHash(used)]));
}

/** Finds the shortest cycle of unconditional uses through a skill, as a list of files that ends with its own. */
export function cycleThrough(file: string, use: Use, graph: UseGraph): string[] | undefined {
  if (!use.target || use.mention.conditional) return undefined;
  const ways = new Map([[use.target.file, [use.target.file]]]);
  for (const [here, way] of ways) {
    if (here === realFile(file)) return way;
    for (const { mention, target } of graph(here)) {
      if (target && !mention.conditional && !ways.has(target.file)) ways.set(target.file, [...way, target.file]);
    }
  }
  return undefined;
}
