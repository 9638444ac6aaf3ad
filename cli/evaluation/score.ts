import { basename } from 'node:path';
import type { Command } from 'commander';
import { type RunOptions, settingsFor } from '../../app/evaluation/run-context';
import { resolveSkill, type SkillLocation } from '../../app/evaluation/stored';
import { openAdviser } from '../../app/runners/open';
import { judgeArchitecture } from '../../evaluation/grading/judging/architecture';
import { confirmPlan, planRuns } from '../../evaluation/planning/plan';
import { skillRecord, skillText } from '../../evaluation/planning/subject';
import { effectPoints } from '../../evaluation/results/score';
import { measuredOf, type Scorecard, saveArchitecture } from '../../evaluation/studies/measured';
import { recordArchitecture } from '../../library/record-evaluation';
import { standingOf } from '../../library/status';
import { scorecardPage, scorecardText } from '../../reports/evaluation/scorecard';
import { lintFile } from '../../workspace/lint-file';
import { lintOptionsFor } from '../../workspace/lint-options';
import { t } from '../../workspace/locale';
import { loadSettings } from '../../workspace/settings/settings';
import { UserError } from '../../workspace/user-error';
import { formatOption } from '../command';
import { openConversation } from '../conversation';
import { addRunnerOptions } from '../runners/options';
import { print, printJson } from '../terminal-text';
import { addLimitOptions } from './options';

async function askPanel({ skillFile, folder, root }: SkillLocation, options: RunOptions): Promise<void> {
  const text = skillText(skillFile);
  const skill = skillRecord(skillFile);
  const conversation = openConversation();
  const judge = await openAdviser(options, folder, conversation);
  if (!judge) {
    throw new UserError(
      t(
        'The architecture needs a model to judge it. Name one with --base-url and --model, --runner or --judge-command.',
        '评判架构需要模型。请用 --base-url 和 --model、--runner 或 --judge-command 指定。',
      ),
    );
  }
  const settings = settingsFor(options, folder);
  const { panelSize } = settings;
  const plan = planRuns({ cases: 0, runs: 0, judgeCalls: panelSize }, root, { settings }, skillFile);
  await confirmPlan(plan, { judge, conversation }, options.yes);
  const architecture = await judgeArchitecture(skillFile, { judge, panelSize, signal: conversation.signal }, text);
  saveArchitecture(skillFile, skill.hash, architecture);
  recordArchitecture(root, skill, { points: architecture.points, outOf: architecture.outOf });
}

/** The points come from the ledger, so that every clone shows the same score. */
async function scorecardOf({ skillFile, folder }: SkillLocation): Promise<Scorecard> {
  const { score: rules } = await lintFile({
    file: skillFile,
    options: lintOptionsFor(loadSettings(folder)),
    cache: true,
  });
  const { architecture: review, ...studies } = measuredOf(skillFile);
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
    effect?.stale === false && architecture?.stale === false
      ? {
          points: Math.round((rules.points + architecture.points + effect.points) * 10) / 10,
          outOf: rules.outOf + architecture.outOf + effect.outOf,
        }
      : undefined;
  return { rules, architecture, effect, total, ...studies };
}

export function define(command: Command): void {
  command
    .argument('[skill]', "a SKILL.md or a skill's folder", '.')
    .option('--judge', 'first have a panel judge the architecture')
    .option('-y, --yes', 'agree to the cost beforehand')
    .addOption(formatOption('text', 'json', 'html'));
  addRunnerOptions(addLimitOptions(command, ['panel'])).action(
    async (path: string, options: RunOptions & { judge?: boolean; format: string }) => {
      const place = resolveSkill(path);
      if (options.judge) await askPanel(place, options);
      const scorecard = await scorecardOf(place);
      if (options.format === 'json') printJson(scorecard);
      else
        print(options.format === 'html' ? scorecardPage(basename(place.folder), scorecard) : scorecardText(scorecard));
    },
  );
}
