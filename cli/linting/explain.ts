import type { Command } from 'commander';
import { explainRule, listRules, type RuleExplanation } from '../../app/linting/explain-rule';
import type { Example } from '../../rubric/rule';
import { exampleNotes, visibleLines } from '../../rubric/rules/example';
import { dimensionName } from '../../rubric/score';
import { t } from '../../workspace/locale';
import { formatOption } from '../command';
import { print, printJson } from '../terminal-text';

function exampleText(label: string, example: Example | undefined): string[] {
  if (!example) return [];
  const lines = visibleLines(example.text).map((line) => line && `    ${line}`);
  return [`${[label, ...exampleNotes(example)].join(', ')}:`, lines.join('\n')];
}

function explanationText({ id, severity, loss, what, why, bad, good }: RuleExplanation): string {
  const dimension = loss && dimensionName(loss.dimension, t);
  const cost = loss
    ? t(`; points lost: ${loss.points}, in ${dimension}`, `；在“${dimension}”扣 ${loss.points} 分`)
    : '';
  const setting = `"rules": { "${id}": "off" }`;
  return [
    `${id} (${severity}${cost})`,
    what,
    why,
    ...exampleText(t('Reported', '会报告'), bad),
    ...exampleText(t('Fine', '没有问题'), good),
    ...(id === 'unreadable'
      ? []
      : [
          t(`To turn it off, put ${setting} in skillgauge.json.`, `如需关闭，请在 skillgauge.json 中写入 ${setting}。`),
        ]),
  ].join('\n\n');
}

function run(id: string | undefined, { format }: { format: 'text' | 'json' }): void {
  if (format === 'json') printJson(id === undefined ? { rules: listRules() } : explainRule({ id }));
  else if (id !== undefined) print(explanationText(explainRule({ id })));
  else for (const rule of listRules()) print(`${rule.severity.padEnd(9)}${rule.id}`);
}

export function define(command: Command): void {
  command.argument('[rule]', "a rule's id (default: list them)").addOption(formatOption('text', 'json')).action(run);
}
