import type { Arm } from '../../evaluation/records/evaluation';
import { listEvaluations, loadEvaluation } from '../../evaluation/store/store';
import { addLesson, lessonsRoot } from '../../library/lessons/files';
import { draftFromRun } from '../../library/lessons/from-run';
import { type Draft, lessonText } from '../../library/lessons/template';
import { languageOfText, type Translate, translator } from '../../rubric/language';
import { t } from '../../workspace/locale';
import { UserError } from '../../workspace/user-error';
import { resolveSkill } from '../evaluation/stored';

/** Chooses a failed run. What is left out matches any, and the latest evaluation comes first. */
export interface FailedRunRequest {
  skill: string;
  id?: string;
  case?: string;
  arm?: Arm;
  run?: number;
}

function save(folder: string, draft: Draft, words: Translate): string {
  return addLesson(lessonsRoot(folder), draft.title, lessonText(draft, words));
}

/** Writes a draft, and returns its path. */
export function newLesson({ folder, title, ...parts }: Draft & { folder: string }): string {
  return save(folder, { ...parts, title: title.trim() }, languageOfText(title) === 'zh' ? translator('zh') : t);
}

/** Writes a draft about a failed run, and returns its path. */
export function draftLesson({ skill, arm: wantedArm = 'with', ...wanted }: FailedRunRequest): string {
  const { skillFile, folder, root } = resolveSkill(skill);
  for (const id of wanted.id ? [wanted.id] : listEvaluations(root, skillFile).map((each) => each.id)) {
    const evaluation = loadEvaluation(root, id);
    const run = evaluation.runs.find(
      ({ outcome, arm, caseId, number }) =>
        outcome === 'failed' &&
        arm === wantedArm &&
        caseId === (wanted.case ?? caseId) &&
        number === (wanted.run ?? number),
    );
    if (!run) continue;
    const words = translator(languageOfText(evaluation.cases.map(({ prompt }) => prompt).join(' ')));
    return save(folder, draftFromRun(evaluation, run, words), words);
  }
  const message = t(
    `No evaluation has such a failed run in the "${wantedArm}" arm.`,
    `没有哪次评估的“${wantedArm}”组中有这样的失败运行。`,
  );
  throw new UserError(message, { code: 'list-evaluations' });
}
