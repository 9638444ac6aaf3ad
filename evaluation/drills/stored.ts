import { dirname, posix } from 'node:path';
import * as z from 'zod';
import type { ParsedSkill } from '../../rubric/parsed-skill';
import { hashOf } from '../../workspace/fingerprint';
import { projectRoot } from '../../workspace/project';
import { readStored, studyPath, writeStored } from '../store/store';
import { draftSchema } from './draft';
import { DRILL_KINDS, type Rule } from './drill';

/** The latest drill of one rule. Its runs are those of one case in a stored evaluation. */
const recordSchema = z.object({
  kind: z.enum(DRILL_KINDS),
  line: z.int(),
  text: z.string(),
  /** The skill's scripts that it involves, and a hash of their content. */
  scripts: z.array(z.string()),
  scriptsHash: z.string(),
  evaluation: z.string(),
  caseId: z.string(),
  /** The calls that reach a failure, or that break a ban, with the names of the case's mocks. */
  trigger: z.object({ pattern: z.string(), mocks: z.array(z.string()) }).optional(),
  /** How the step was made to fail. */
  fault: z.object({ step: z.string(), exit: z.int(), message: z.string(), lasting: z.boolean() }).optional(),
  /** The evaluation that set it against the text without its line. */
  withoutLine: z.string().optional(),
});
export type DrillRecord = z.infer<typeof recordSchema>;

const fileSchema = z.object({
  version: z.literal(1),
  records: z.array(recordSchema),
  /** The judge's drafts, so that a rule keeps its drill and is paid for once. */
  drafts: z.record(z.string(), draftSchema),
});
type DrillFile = Omit<z.infer<typeof fileSchema>, 'version'>;

const rootOf = (skillFile: string): string => projectRoot(dirname(skillFile));
const pathOf = (skillFile: string): string => studyPath(rootOf(skillFile), skillFile, 'drills.json');

export function loadDrillFile(skillFile: string): DrillFile {
  return readStored(pathOf(skillFile), fileSchema) ?? { records: [], drafts: {} };
}

export const isSameRule = (a: Pick<Rule, 'kind' | 'text'>, b: Pick<Rule, 'kind' | 'text'>): boolean =>
  a.kind === b.kind && a.text === b.text;

/** Adds to what is stored. A record takes the place of the earlier one of its rule. */
export function saveDrills(skillFile: string, { records = [], drafts }: Partial<DrillFile>): void {
  const stored = loadDrillFile(skillFile);
  writeStored(rootOf(skillFile), pathOf(skillFile), {
    version: 1,
    records: [...records, ...stored.records.filter((old) => !records.some((each) => isSameRule(each, old)))],
    drafts: { ...stored.drafts, ...drafts },
  });
}

export function scriptsHash(scripts: string[], { skill }: ParsedSkill): string {
  return hashOf(scripts.map((path) => skill.files.read(posix.normalize(path))?.replaceAll('\r\n', '\n')));
}

/** The record of each rule that has one. A rule that was edited keeps that of its symptom, or of its line. */
export function recordsOf<Each extends Rule>(rules: Each[], records: DrillRecord[]): [Each, DrillRecord][] {
  const orphans = records.filter((record) => !rules.some((rule) => isSameRule(rule, record)));
  const symptomOf = ({ text }: { text: string }): string | undefined => text.split(' → ')[0];
  return rules.flatMap((rule): [Each, DrillRecord][] => {
    const alike = orphans.filter(({ kind }) => kind === rule.kind);
    const record =
      records.find((each) => isSameRule(each, rule)) ??
      alike.find((each) => symptomOf(each) === symptomOf(rule)) ??
      alike.find(({ line }) => line === rule.line);
    return record ? [[rule, record]] : [];
  });
}
