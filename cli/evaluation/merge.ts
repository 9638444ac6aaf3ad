import { existsSync } from 'node:fs';
import { dirname, join } from 'node:path';
import type { Command } from 'commander';
import { enter, type Outcome } from '../../app/evaluation/run-and-record';
import { settingsFor } from '../../app/evaluation/run-context';
import { resolveSkill, type SkillLocation } from '../../app/evaluation/stored';
import { manifestIn } from '../../evaluation/harbor/export';
import { evaluationOfTrials } from '../../evaluation/harbor/import';
import type { Trial } from '../../evaluation/harbor/trial';
import { analysesBefore } from '../../evaluation/planning/prepare';
import { projectPath } from '../../evaluation/planning/subject';
import { summarize } from '../../evaluation/results/summarize';
import type { Evaluation } from '../../evaluation/store/record';
import { mergeShards } from '../../evaluation/store/shards';
import { listEvaluations, loadEvaluation, saveEvaluation } from '../../evaluation/store/store';
import { loadCases } from '../../workspace/cases/load';
import { skillHash } from '../../workspace/fingerprint';
import { t } from '../../workspace/locale';
import { projectRoot } from '../../workspace/project';
import { isSkillFile } from '../../workspace/skills';
import { UserError } from '../../workspace/user-error';
import { printAside } from '../terminal-text';
import { readMergeInputs, type ShardFile } from './merge-inputs';
import { addReportOptions, gate, present, type ReportFlags } from './present';

interface Merged {
  evaluation: Evaluation;
  /** Absent where the skill is not on this machine. */
  place?: SkillLocation;
}

const isSkill = (file: string | undefined): file is string =>
  file !== undefined && isSkillFile(file) && existsSync(file);

function fromShards(shards: [ShardFile, ...ShardFile[]], named: SkillLocation | undefined): Merged {
  const evaluation = mergeShards(shards);
  const { skill } = evaluation;
  const roots = [projectRoot(process.cwd()), ...shards.flatMap(({ root }) => root ?? [])];
  const candidates = named ? [named.skillFile] : roots.map((root) => join(root, skill.path));
  const skillFile = candidates.filter(isSkill).find((file) => skillHash(file) === skill.hash);
  if (skillFile) {
    return {
      evaluation: { ...evaluation, skill: { ...skill, path: projectPath(skillFile) } },
      place: resolveSkill(skillFile),
    };
  }
  printAside(
    t(
      `${skill.path} is not here as the shards ran it, so the result is not stored or entered in the ledger. Check out that version, or name it with --skill.`,
      `这里没有分片所运行的那个版本的 ${skill.path}，因此结果不会保存，也不会记入账本。请检出该版本，或用 --skill 指定。`,
    ),
  );
  return { evaluation };
}

function fromTrials(trials: Trial[], named: SkillLocation | undefined): Merged {
  const exports = new Set(trials.flatMap(({ task_id }) => (task_id?.path ? dirname(task_id.path) : [])));
  const exported = new Set([...exports].map((folder) => manifestIn(folder)?.skillFile).filter(isSkill));
  const [skillFile] = exported.size > 0 ? exported : [join(process.cwd(), 'SKILL.md')].filter(isSkill);
  const place = named ?? (skillFile && exported.size <= 1 ? resolveSkill(skillFile) : undefined);
  if (!place) {
    throw new UserError(
      t('Name the skill that these trials are of, with --skill.', '请用 --skill 指明这些试验属于哪个技能。'),
    );
  }
  const subject = {
    skillFile: place.skillFile,
    cases: loadCases(place.folder),
    settings: settingsFor({}, place.folder),
  };
  return { evaluation: evaluationOfTrials(trials, subject), place };
}

/** One that is stored already stays as it is: it may have been overruled or extended since. */
async function keep({ evaluation, place }: Merged): Promise<Outcome> {
  if (!place) return { evaluation, result: summarize(evaluation) };
  const { root, skillFile } = place;
  if (!listEvaluations(root, skillFile).some(({ id }) => id === evaluation.id)) {
    saveEvaluation(root, { ...evaluation, earlierLooks: analysesBefore(evaluation, root, skillFile) });
  }
  return enter(root, loadEvaluation(root, evaluation.id));
}

async function merge(paths: string[], options: ReportFlags & { skill?: string }): Promise<void> {
  const skill = options.skill ?? paths.find((path) => isSkill(path) || isSkill(join(path, 'SKILL.md')));
  const named = skill === undefined ? undefined : resolveSkill(skill);
  const { shards, trials } = readMergeInputs(paths.filter((path) => path !== skill));
  const [first, ...others] = shards;
  if ((first !== undefined) === trials.length > 0) {
    throw new UserError(
      t(
        'Give either the shards of one evaluation, or Harbor jobs.',
        '请给出同一次评估的各个分片，或 Harbor 作业，二者择一。',
      ),
    );
  }
  const merged = first ? fromShards([first, ...others], named) : fromTrials(trials, named);
  const outcome = await keep(merged);
  present(outcome, options, merged.place);
  gate(outcome.result, options, merged.place);
}

export function define(command: Command): void {
  addReportOptions(command.argument('<paths...>', "shards' JSON files, folders of them, or Harbor's job folders"))
    .option('--skill <path>', 'the skill, where it is not found by itself')
    .action(merge);
}
