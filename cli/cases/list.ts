import type { Command } from 'commander';
import { listCases, type SkillCases } from '../../app/cases/list';
import type { Case } from '../../workspace/cases/case';
import { excerpt } from '../../workspace/excerpt';
import { t } from '../../workspace/locale';
import { textTable } from '../../workspace/text-table';
import { formatOption } from '../command';
import { print, printJson } from '../terminal-text';

function caseRow({ id, prompt, checks, assertions, unsupported, blockingKeys = [], ignoredKeys = [] }: Case): string[] {
  const names = unsupported.join(', ');
  const causes = blockingKeys.join(', ');
  const ignored = ignoredKeys.join(', ');
  return [
    `  ${excerpt(id, 40)}`,
    t(
      `checks: ${checks.length}, assertions: ${assertions.length}`,
      `检查：${checks.length}，断言：${assertions.length}`,
    ),
    excerpt(prompt, 60),
    causes && t(`set aside: ${causes}`, `已搁置：${causes}`),
    names && t(`cannot run: ${names}`, `无法运行：${names}`),
    ignored && t(`not read: ${ignored}`, `未读取：${ignored}`),
  ];
}

function skillText({ path, cases, triggers, fault, looseChecks = [], standings = [] }: SkillCases): string {
  const counts = t(
    `cases: ${cases.length}, trigger tests: ${triggers.length}`,
    `用例：${cases.length}，触发测试：${triggers.length}`,
  );
  const results = standings.map(({ id, summary }) => [`  ${excerpt(id, 40)}`, summary]);
  return [`${path} (${counts})`, textTable(cases.map(caseRow)), textTable(results), ...looseChecks, fault]
    .filter(Boolean)
    .join('\n');
}

export function define(command: Command): void {
  command
    .argument('[paths...]', 'skills, or folders of them', ['.'])
    .option('--results <id>', 'add how each case did in this evaluation of the skill')
    .addOption(formatOption('text', 'json'))
    .action((paths: string[], { format, results }: { format: string; results?: string }) => {
      const skills = listCases({ paths, results });
      if (format === 'json') printJson({ skills });
      else print(skills.map(skillText).join('\n') || t('No skill was found.', '没有找到技能。'));
      if (skills.some(({ fault }) => fault)) process.exitCode = 1;
    });
}
