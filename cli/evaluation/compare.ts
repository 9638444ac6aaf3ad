import type { Command } from 'commander';
import { compareEvaluations, type EvaluationComparison } from '../../evaluation/compare-evaluations';
import { points, range } from '../../evaluation/reports/figures';
import { textTable } from '../../evaluation/reports/text-table';
import { excerpt, intervalText, runnerName, tallyText, verdictName } from '../../evaluation/reports/wording';
import type { CaseResult, Result } from '../../evaluation/result';
import { loadEvaluation } from '../../evaluation/store';
import { t } from '../../workspace/locale';
import { Refusal } from '../../workspace/refusal';
import { formatOption } from '../command';
import { print, printJson } from '../terminal-text';
import { effectEvaluations, placeOf, storedHeader } from './stored';

function changeText({ change }: EvaluationComparison): string {
  if (!change)
    return t('Their with-skill runs cannot be set against each other.', '两次评估的“使用技能”组无法直接比较。');
  const finding = {
    helps: t('better', '更好'),
    hurts: t('worse', '更差'),
    'no-effect': t('no difference that matters', '没有实质差别'),
    inconclusive: t('too little evidence of a difference', '证据不足，看不出差别'),
  }[change.verdict];
  const size = `${points(change.difference)} (${intervalText(change)})`;
  return t(
    `With the skill, newer against older, on ${change.cases.length} shared case(s): ${finding}, ${size}. The runs were made at different times.`,
    `使用技能时，新旧对比（${change.cases.length} 个相同用例）：${finding}，${size}。两批运行不是同时进行的。`,
  );
}

function comparisonText(comparison: EvaluationComparison): string {
  const { older, newer, changed, cases } = comparison;
  const row = (label: string, cell: (result: Result) => string): string[] => [label, cell(older), cell(newer)];
  const arms = (each?: CaseResult): string => (each ? `${tallyText(each.with)} : ${tallyText(each.without)}` : '–');
  const names = {
    skill: t('skill', '技能'),
    cases: t('cases', '用例'),
    runner: t('runner', '运行器'),
    judge: t('judge', '评审'),
  };
  const table = textTable([
    row('', ({ id }) => id),
    row(t('Verdict', '结论'), ({ verdict, withheld }) =>
      withheld ? t('no verdict', '没有结论') : verdictName(verdict),
    ),
    row(t('Points', '百分点'), (r) => (r.withheld ? '–' : `${points(r.difference)} (${range(r.interval)})`)),
    row(t('Runner', '运行器'), ({ runner }) => excerpt(runnerName(runner), 40)),
    ...cases.map((each) => [
      t(`Case ${excerpt(each.id, 30)} (with : without)`, `用例 ${excerpt(each.id, 30)}（使用 : 不用）`),
      arms(each.older),
      arms(each.newer),
    ]),
  ]);
  const what = changed.map((part) => names[part]).join(', ') || t('nothing', '无');
  return `${table}\n\n${t(`Changed: ${what}.`, `变化：${what}。`)}\n${changeText(comparison)}`;
}

export function define(command: Command): void {
  command
    .argument('[skill]', "a SKILL.md or a skill's folder", '.')
    .argument('[older]', 'an id (default: the one before the newest)')
    .argument('[newer]', 'an id (default: the newest)')
    .addOption(formatOption('text', 'json'))
    .action(
      (path: string, olderId: string | undefined, newerId: string | undefined, { format }: { format: string }) => {
        const place = placeOf(path);
        const whole = effectEvaluations(place).filter(({ shard }) => !shard);
        const older = olderId ? storedHeader(place, olderId) : whole[1];
        const newer = newerId ? storedHeader(place, newerId) : whole[0];
        if (!older || !newer) {
          throw new Refusal(t('It takes two stored evaluations to compare.', '需要两次已保存的评估才能比较。'));
        }
        const comparison = compareEvaluations(
          loadEvaluation(place.root, older.id),
          loadEvaluation(place.root, newer.id),
        );
        if (format === 'json') printJson(comparison);
        else print(comparisonText(comparison));
      },
    );
}
