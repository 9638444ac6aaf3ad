import type { Command } from 'commander';
import { effectEvaluations, resolveSkill, storedSetup } from '../../app/evaluation/stored';
import { compareEvaluations } from '../../evaluation/results/compare-evaluations';
import { loadEvaluation } from '../../evaluation/store/store';
import { comparisonPage, comparisonText } from '../../reports/evaluation/comparison';
import { t } from '../../workspace/locale';
import { UserError } from '../../workspace/user-error';
import { formatOption } from '../command';
import { print, printJson } from '../terminal-text';

export function define(command: Command): void {
  command
    .argument('[skill]', "a SKILL.md or a skill's folder", '.')
    .argument('[older]', 'an id (default: the one before the newest)')
    .argument('[newer]', 'an id (default: the newest)')
    .addOption(formatOption('text', 'json', 'html'))
    .action(
      (path: string, olderId: string | undefined, newerId: string | undefined, { format }: { format: string }) => {
        const place = resolveSkill(path);
        const whole = effectEvaluations(place).filter(({ shard, state }) => !shard && state === 'finished');
        const older = olderId ? storedSetup(place, olderId) : whole[1];
        const newer = newerId ? storedSetup(place, newerId) : whole[0];
        if (!older || !newer) {
          throw new UserError(t('It takes two stored evaluations to compare.', '需要两次已保存的评估才能比较。'));
        }
        const comparison = compareEvaluations(
          loadEvaluation(place.root, older.id),
          loadEvaluation(place.root, newer.id),
        );
        if (format === 'json') printJson(comparison);
        else print((format === 'html' ? comparisonPage : comparisonText)(comparison));
      },
    );
}
