import { existsSync, readdirSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import type * as z from 'zod';
import { privateFolder } from '../../workspace/files/private-folder';
import { readText } from '../../workspace/files/text-file';
import { writeWhole } from '../../workspace/files/write-file';
import { hashOf } from '../../workspace/fingerprint';
import { t } from '../../workspace/locale';
import { UserError } from '../../workspace/user-error';
import { projectPath } from '../planning/skill';
import { type Evaluation, type EvaluationSetup, type Run, runSchema, setupSchema } from '../records/evaluation';
import { KeptFiles } from '../records/kept-files';
import { type Slot, sortRuns } from '../records/slots';
import { withMigration } from './migrate';

const SETUP_FILE = 'evaluation.json';
const storedSetupSchema = withMigration(setupSchema);

export function storePath(root: string): string {
  return join(root, '.skillgauge', 'runs');
}

/** The store, made where it is missing. It keeps itself out of git. */
export function ensureStore(root: string): string {
  return privateFolder(storePath(root));
}

export function keptFilesOf(root: string): KeptFiles {
  return new KeptFiles(storePath(root));
}

export function evaluationFolder(root: string, id: string): string {
  return join(storePath(root), id);
}

/** Writes the file whole or not at all, even if the process is killed. */
export function writeStored(root: string, path: string, value: unknown, flush = true): void {
  ensureStore(root);
  writeWhole(path, `${JSON.stringify(value, null, 1)}\n`, { flush });
}

/** Returns `undefined` for a file that is absent, damaged or of another version. */
export function readStored<Value>(path: string, schema: z.ZodType<Value>): Value | undefined {
  try {
    return schema.parse(JSON.parse(readText(path)));
  } catch {
    return undefined;
  }
}

function namesIn(folder: string): string[] {
  return existsSync(folder) ? readdirSync(folder) : [];
}

/** A case's id may hold any character, and two may differ only in letter case. */
function runFile(root: string, id: string, { caseId, arm, number }: Slot): string {
  const name = `${caseId.replace(/[^\w-]+/g, '_').slice(0, 24)}-${hashOf(caseId).slice(0, 8)}-${arm}-${number}.json`;
  return join(evaluationFolder(root, id), 'runs', name);
}

export function saveSetup(root: string, setup: EvaluationSetup): void {
  // The schema drops the runs of a whole evaluation.
  writeStored(root, join(evaluationFolder(root, setup.id), SETUP_FILE), setupSchema.parse(setup));
}

export function saveRun(root: string, id: string, run: Run): void {
  // Waiting for the disk would be much of a run's overhead, and a file that a power cut damages is only made again.
  writeStored(root, runFile(root, id, run), run, false);
}

export function removeRun(root: string, id: string, slot: Slot): void {
  rmSync(runFile(root, id, slot), { force: true });
}

/** The setup goes last: until it is there, the evaluation is not listed. */
export function saveEvaluation(root: string, evaluation: Evaluation): void {
  for (const run of evaluation.runs) saveRun(root, evaluation.id, run);
  saveSetup(root, evaluation);
}

function setupOf(root: string, id: string): EvaluationSetup | undefined {
  const setup = readStored(join(evaluationFolder(root, id), SETUP_FILE), storedSetupSchema);
  return setup && { ...setup, id };
}

const endOf = ({ finishedAt, startedAt }: EvaluationSetup): string => finishedAt ?? startedAt;

/** Newest first. Two merges of the same shards start together, so the end decides between them. */
export function listEvaluations(root: string, skillFile?: string): EvaluationSetup[] {
  const path = skillFile && projectPath(skillFile);
  return namesIn(storePath(root))
    .flatMap((id) => setupOf(root, id) ?? [])
    .filter(({ skill }) => !path || skill.path === path)
    .sort((a, b) => b.startedAt.localeCompare(a.startedAt) || endOf(b).localeCompare(endOf(a)));
}

/** A run whose file is damaged counts as not made, so that resuming makes it again. */
export function loadRuns(root: string, id: string): Run[] {
  const folder = join(evaluationFolder(root, id), 'runs');
  const names = namesIn(folder).filter((name) => name.endsWith('.json'));
  return names.flatMap((name) => readStored(join(folder, name), runSchema) ?? []);
}

export function loadEvaluation(root: string, id: string): Evaluation {
  const setup = setupOf(root, id);
  if (!setup) {
    const path = join(evaluationFolder(root, id), SETUP_FILE);
    throw new UserError(
      t(
        `${path} is missing, damaged or from a newer Skillgauge.`,
        `${path} 不存在、已损坏，或来自更新版本的 Skillgauge。`,
      ),
    );
  }
  return { ...setup, runs: sortRuns(loadRuns(root, id), setup) };
}

/** Where the latest study of one kind is kept for a skill. */
export function studyPath(root: string, skillFile: string, name: string): string {
  return join(storePath(root), 'studies', hashOf(projectPath(skillFile)).slice(0, 12), name);
}
