import { existsSync } from 'node:fs';
import { dirname, join, resolve } from 'node:path';
import { analysesBefore } from '../../evaluation/engine/prepare';
import { manifestIn } from '../../evaluation/harbor/export';
import { evaluationOfTrials } from '../../evaluation/harbor/import';
import type { Trial } from '../../evaluation/harbor/trial';
import { projectPath } from '../../evaluation/planning/skill';
import { ARMS, type Arm, type Evaluation } from '../../evaluation/records/evaluation';
import { summarize } from '../../evaluation/results/summarize';
import { mergeShards } from '../../evaluation/store/shards';
import { listEvaluations, loadEvaluation, saveEvaluation } from '../../evaluation/store/store';
import { loadCases } from '../../workspace/cases/load';
import type { Conversation } from '../../workspace/conversation';
import { skillHash } from '../../workspace/fingerprint';
import { t } from '../../workspace/locale';
import { projectRoot } from '../../workspace/project';
import { isSkillFile } from '../../workspace/skills';
import { UserError } from '../../workspace/user-error';
import { readMergeInputs, type ShardFile } from './merge-inputs';
import { type Report, reportOf } from './report';
import { enter, type Outcome } from './run-and-record';
import { settingsFor } from './run-context';
import { resolveSkill, type SkillLocation } from './stored';

interface Merged {
  evaluation: Evaluation;
  /** Absent where the skill is not on this machine. */
  place?: SkillLocation;
}

const isSkill = (file: string | undefined): file is string =>
  file !== undefined && isSkillFile(file) && existsSync(file);

function fromShards(
  shards: [ShardFile, ...ShardFile[]],
  named: SkillLocation | undefined,
  conversation: Pick<Conversation, 'notice'>,
): Merged {
  const evaluation = mergeShards(shards);
  const { skill } = evaluation;
  const roots = [projectRoot(resolve()), ...shards.flatMap(({ root }) => root ?? [])];
  const candidates = named ? [named.skillFile] : roots.map((root) => join(root, skill.path));
  const skillFile = candidates.filter(isSkill).find((file) => skillHash(file) === skill.hash);
  if (skillFile) {
    return {
      evaluation: { ...evaluation, skill: { ...skill, path: projectPath(skillFile) } },
      place: resolveSkill(skillFile),
    };
  }
  conversation.notice(
    t(
      `${skill.path} is not here as the shards ran it, so the result is not stored or entered in the ledger. Check out that version.`,
      `这里没有分片所运行的那个版本的 ${skill.path}，因此结果不会保存，也不会记入账本。请检出该版本。`,
    ),
    { code: 'name-skill' },
  );
  return { evaluation };
}

function fromTrials(trials: Trial[], named: SkillLocation | undefined): Merged {
  const exports = new Set(trials.flatMap(({ task_id }) => (task_id?.path ? dirname(task_id.path) : [])));
  const exported = new Set([...exports].map((folder) => manifestIn(folder)?.skillFile).filter(isSkill));
  const [skillFile] = exported.size > 0 ? exported : [resolve('SKILL.md')].filter(isSkill);
  const place = named ?? (skillFile && exported.size <= 1 ? resolveSkill(skillFile) : undefined);
  if (!place) {
    throw new UserError(t('It is not known which skill these trials are of.', '无法确定这些试验属于哪个技能。'), {
      code: 'name-skill',
    });
  }
  const tested = {
    skillFile: place.skillFile,
    loadCases: () => loadCases(place.folder),
    settings: settingsFor({}, place.folder),
  };
  return { evaluation: evaluationOfTrials(trials, tested), place };
}

/** One that is stored already stays as it is: it may have been overruled or extended since. */
async function keep({ evaluation, place }: Merged): Promise<Outcome> {
  if (!place) return { evaluation, result: summarize(evaluation) };
  const { root, skillFile } = place;
  if (!listEvaluations(root, skillFile).some(({ id }) => id === evaluation.id)) {
    saveEvaluation(root, { ...evaluation, ...analysesBefore(evaluation, root, skillFile) });
  }
  return enter(root, loadEvaluation(root, evaluation.id));
}

/** Turns the shards of one evaluation, or Harbor's jobs, into one verdict. `jobs` are those whose arm is not in them. */
export async function merge(
  request: { paths: string[]; skill?: string; jobs?: Partial<Record<Arm, string[]>> },
  conversation: Pick<Conversation, 'notice'>,
): Promise<Report> {
  const { paths } = request;
  const skill = request.skill ?? paths.find((path) => isSkill(path) || isSkill(join(path, 'SKILL.md')));
  const named = skill === undefined ? undefined : resolveSkill(skill);
  const { shards, trials } = readMergeInputs(paths.filter((path) => path !== skill));
  for (const arm of ARMS) {
    trials.push(...readMergeInputs(request.jobs?.[arm] ?? []).trials.map((trial) => ({ ...trial, arm })));
  }
  const [first, ...others] = shards;
  if ((first !== undefined) === trials.length > 0) {
    throw new UserError(
      t(
        'Give either the shards of one evaluation, or Harbor jobs.',
        '请给出同一次评估的各个分片，或 Harbor 作业，二者择一。',
      ),
    );
  }
  const merged = first ? fromShards([first, ...others], named, conversation) : fromTrials(trials, named);
  return reportOf(await keep(merged), merged.place);
}
