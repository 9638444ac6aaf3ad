import { existsSync, readdirSync, readFileSync, statSync } from 'node:fs';
import { rm } from 'node:fs/promises';
import { dirname, join, relative, sep } from 'node:path';
import * as z from 'zod';
import { type Case, type Check, isActionCheck } from '../../workspace/cases/case';
import { checkFiles, keptWords } from '../../workspace/cases/check-files';
import { describeCheck, isGlob } from '../../workspace/cases/checks';
import { personalFiles } from '../../workspace/content/content-files';
import type { PersonalFiles } from '../../workspace/content/personal-files';
import { documentKind } from '../../workspace/documents/read-document';
import { writeWhole } from '../../workspace/files/write-file';
import { t } from '../../workspace/locale';
import { shellQuoted } from '../../workspace/shell-quoting';
import { UserError } from '../../workspace/user-error';
import { programsOf } from '../grading/checks/command';
import { skippedIn } from '../planning/plan';
import { caseRecords } from '../planning/setup';
import { skillRecord } from '../planning/skill';
import { ARMS, type Arm, type SkillRecord } from '../records/evaluation';
import { anchoredCommand } from '../running/case-commands';
import { copySkill } from '../running/staging';
import { writeInputs } from '../running/task-folder';
import { readStored } from '../store/store';
import { taskName } from './task-name';
import { ANSWER_FILE, TEST_SCRIPT, VERIFIER, WORK_FOLDER } from './verifier';

const MANIFEST = 'skillgauge-export.json';
const SKILLS_FOLDER = '/skills';

const manifestSchema = z.object({ version: z.literal(1), skillFile: z.string(), tasks: z.array(z.string()) });

export interface HarborDesign {
  skillFile: string;
  cases: Case[];
  /** It must have Node.js 20.11 or later, and whatever the checks run. */
  image: string;
  timeoutSeconds: number;
}

/** What `skillgauge export harbor --format json` prints. */
export interface HarborExport {
  folder: string;
  tasks: string[];
  /** Cases with no checks. Harbor's verifier has no judge. */
  notExported: string[];
  /** Cases that would be another task in Harbor, each with the keys that cannot be carried. */
  refused: { id: string; keys: string[] }[];
  notGraded: string[];
  personalFiles: PersonalFiles;
}

export function describeRefused(refused: HarborExport['refused']): string {
  const cases = refused.map(({ id, keys }) => `${id} (${keys.join(', ')})`).join('; ');
  return t(
    `A Harbor task cannot hold all of these cases, so they are not exported. Run them with skillgauge eval: ${cases}`,
    `Harbor 任务无法完整承载以下用例，因此没有导出。请用 skillgauge eval 运行它们：${cases}`,
  );
}

/** What an export left beside its tasks. */
export function manifestIn(folder: string): z.infer<typeof manifestSchema> | undefined {
  return readStored(join(folder, MANIFEST), manifestSchema);
}

function taskToml({ name, hash }: SkillRecord, each: Case, arm: Arm, design: HarborDesign): string {
  const { timeoutSeconds } = design;
  // A JSON string is also a TOML one.
  const metadata = Object.entries({ skill: name, skill_hash: hash, case: each.id, arm });
  return `version = "1.0"

[metadata]
${metadata.map(([key, value]) => `${key} = ${JSON.stringify(value)}`).join('\n')}

[agent]
timeout_sec = ${each.timeoutSeconds ?? timeoutSeconds}

[verifier]
timeout_sec = ${timeoutSeconds * (each.checks.length + 1)}

[environment]
${arm === 'with' ? `skills_dir = "${SKILLS_FOLDER}"\n` : ''}`;
}

/** The verifier in the container sees no actions, and reads neither globs nor documents. */
function isBeyondVerifier(check: Check): boolean {
  if (!('path' in check)) return isActionCheck(check);
  return isGlob(check.path) || ('value' in check && documentKind(check.path) !== undefined);
}

/** What a task cannot hold: Harbor's verifier sees one answer and the files, and no action. */
function keysBeyondHarbor(each: Case): string[] {
  const { setup = [], env = {}, checks } = each;
  const keys = [
    ...(['turns', 'simulatedUser', 'mocks', 'mcpMocks'] as const).filter((key) => each[key]),
    ...(setup.some((command) => keptWords(command, each).length > 0) ? ['setup'] : []),
    ...(Object.values(env).some((value) => /[\r\n]/.test(value)) ? ['env'] : []),
    ...checks.filter(isBeyondVerifier).map(describeCheck),
  ];
  return [...new Set(keys)];
}

function dockerfile(image: string, { files, env = {}, setup = [] }: Case, arm: Arm): string {
  const lines = [
    `FROM ${image}`,
    `WORKDIR ${WORK_FOLDER}`,
    files.length > 0 && `COPY inputs/ ${WORK_FOLDER}/`,
    ...Object.entries(env).map(([name, value]) => `ENV ${name}="${value.replace(/["$\\]/g, '\\$&')}"`),
    ...setup.map((command) => `RUN ${JSON.stringify(['/bin/sh', '-c', command])}`),
    arm === 'with' && `COPY skills/ ${SKILLS_FOLDER}/`,
  ];
  return `${lines.filter(Boolean).join('\n')}\n`;
}

/** Harbor copies `tests/` into the container only after the agent has finished. */
function writeTests(folder: string, each: Case, { skillFile, timeoutSeconds }: HarborDesign): void {
  // waza's cases lie outside the skill.
  const keptAt = (path: string): string =>
    relative(dirname(skillFile), path)
      .split(sep)
      .map((part) => (part === '..' ? 'above' : part))
      .join('/');
  const checks = each.checks.map((check) => ({
    ...check,
    text: describeCheck(check),
    ...(check.type === 'command' && {
      run: anchoredCommand(check.run, each, (path) => `"$KEPT"/${shellQuoted(keptAt(path))}`),
      programs: programsOf(check.run),
    }),
  }));
  writeWhole(join(folder, 'test.sh'), TEST_SCRIPT, { mode: 0o755 });
  writeWhole(join(folder, 'verify.mjs'), VERIFIER);
  writeWhole(join(folder, 'checks.json'), JSON.stringify({ checks, timeoutMs: Math.ceil(timeoutSeconds * 1000) }));
  for (const source of checkFiles(each))
    writeWhole(join(folder, 'kept', keptAt(source)), readFileSync(source), { mode: statSync(source).mode });
}

async function writeTask(
  folder: string,
  skill: SkillRecord,
  each: Case,
  arm: Arm,
  design: HarborDesign,
): Promise<void> {
  const environment = join(folder, 'environment');
  await writeInputs(each.files, join(environment, 'inputs'));
  if (arm === 'with') await copySkill({ skillFile: design.skillFile }, join(environment, 'skills', skill.name));
  writeWhole(join(environment, 'Dockerfile'), dockerfile(design.image, each, arm));
  const instruction = `${each.prompt.trim()}\n\nWhen you have finished, also write your final answer to ${ANSWER_FILE}.\n`;
  writeWhole(join(folder, 'instruction.md'), instruction);
  writeWhole(join(folder, 'task.toml'), taskToml(skill, each, arm, design));
  writeTests(join(folder, 'tests'), each, design);
}

/** Removes the tasks of an earlier export, which Harbor would otherwise run too, and nothing else. */
async function clear(folder: string): Promise<void> {
  const names = existsSync(folder) ? readdirSync(folder) : [];
  const earlier = manifestIn(folder);
  if (names.length > 0 && !earlier) {
    throw new UserError(t(`${folder} is not empty. Choose another folder.`, `${folder} 不是空文件夹，请另选一个。`));
  }
  for (const name of names) if (earlier?.tasks.includes(name)) await rm(join(folder, name), { recursive: true });
}

/** Writes a Harbor task for each case in each arm. */
export async function exportHarbor(design: HarborDesign, folder: string): Promise<HarborExport> {
  const { skillFile, cases } = design;
  const skill = skillRecord(skillFile);
  const records = caseRecords(design, false);
  const refused = cases
    .map((each) => ({ id: each.id, keys: keysBeyondHarbor(each) }))
    .filter(({ keys }) => keys.length > 0);
  const tasks = records.flatMap((record, index) => {
    const each = cases[index];
    return each && record.grading === 'checks' && !refused.some(({ id }) => id === each.id)
      ? ARMS.map((arm) => ({ each, arm, name: taskName(skill, record, arm) }))
      : [];
  });
  if (tasks.length === 0 && refused.length > 0) throw new UserError(describeRefused(refused));
  if (tasks.length === 0) {
    throw new UserError(
      t(
        'No case has "checks", which Harbor needs to grade a trial.',
        '所有用例都没有“checks”，Harbor 无法为试验评分。',
      ),
    );
  }
  const names = tasks.map(({ name }) => name);
  await clear(folder);
  writeWhole(join(folder, MANIFEST), `${JSON.stringify({ version: 1, skillFile, tasks: names }, null, 2)}\n`);
  for (const { name, each, arm } of tasks) await writeTask(join(folder, name), skill, each, arm, design);
  const { notRun = [], notGraded = [] } = skippedIn(records);
  return {
    folder,
    tasks: names,
    notExported: notRun.filter((id) => !refused.some((each) => each.id === id)),
    refused,
    notGraded,
    personalFiles: personalFiles(dirname(skillFile)),
  };
}
