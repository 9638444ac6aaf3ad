import { basename } from 'node:path';
import { planRuns } from '../../evaluation/engine/estimate';
import { judgeArchitecture } from '../../evaluation/grading/judging/architecture';
import { confirmPlan } from '../../evaluation/planning/confirm';
import { skillRecord, skillText } from '../../evaluation/planning/skill';
import { effectPoints } from '../../evaluation/results/score';
import { loadStudies, type Scorecard, saveArchitecture } from '../../evaluation/studies/stored';
import { recordArchitecture } from '../../library/record-evaluation';
import { standingOf } from '../../library/status';
import { scorecardPage } from '../../reports/evaluation/scorecard';
import { totalPoints } from '../../rubric/score';
import type { Conversation } from '../../workspace/conversation';
import { lintOptionsFor } from '../../workspace/linting/options';
import { t } from '../../workspace/locale';
import { loadSettings } from '../../workspace/settings/settings';
import { UserError } from '../../workspace/user-error';
import { lintOne } from '../linting/lint-one';
import { openAdviser } from '../runners/open';
import { type RunOptions, settingsFor } from './run-context';
import { resolveSkill, type SkillRequest } from './stored';

/** Has a panel judge a skill's architecture, which the scorecard then shows. */
export async function askPanel(request: SkillRequest & RunOptions, conversation: Conversation): Promise<void> {
  const { skillFile, folder, root } = resolveSkill(request.skill);
  const text = skillText(skillFile);
  const skill = skillRecord(skillFile);
  const judge = await openAdviser(request, folder, conversation);
  if (!judge) {
    const message = t('The architecture needs a model to judge it.', '评判架构需要模型。');
    throw new UserError(message, { code: 'choose-judge' });
  }
  const settings = settingsFor(request, folder);
  const { panelSize } = settings;
  const plan = planRuns({ cases: 0, runs: 0, judgeCalls: panelSize }, root, { settings, judge }, skillFile);
  await confirmPlan(plan, { judge, conversation }, request.yes);
  const architecture = await judgeArchitecture(skillFile, { judge, panelSize, signal: conversation.signal }, text);
  saveArchitecture(skillFile, skill.hash, architecture);
  recordArchitecture(root, skill, { points: architecture.points, outOf: architecture.outOf });
}

/** The points come from the ledger, so that every clone shows the same score. */
export async function scorecardOf({ skill }: SkillRequest): Promise<Scorecard> {
  const { skillFile, folder } = resolveSkill(skill);
  const { report } = await lintOne({
    file: skillFile,
    options: lintOptionsFor(loadSettings(folder)),
    cache: true,
  });
  const rules = report.score;
  const { architecture: review, ...studies } = loadStudies(skillFile);
  const { effect: trial, architecture: mark } = standingOf(skillFile);
  const architecture = mark && {
    ...(review?.stale === mark.stale && review.points === mark.points && review),
    ...mark,
  };
  const effect = trial && {
    ...effectPoints(trial.caveat ? { ...trial, verdict: 'inconclusive' } : trial),
    caveat: trial.caveat && { code: trial.caveat },
    verdict: trial.verdict,
    difference: trial.difference,
    interval: trial.interval,
    evaluation: trial.evaluation,
    stale: trial.stale,
  };
  const total =
    effect?.stale === false && architecture?.stale === false ? totalPoints([rules, architecture, effect]) : undefined;
  return { rules, architecture, effect, total, ...studies };
}

export async function scorePage(request: SkillRequest): Promise<string> {
  return scorecardPage(basename(resolveSkill(request.skill).folder), await scorecardOf(request));
}
