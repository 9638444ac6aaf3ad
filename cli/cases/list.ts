import { dirname } from 'node:path';
import type { Command } from 'commander';
import { resolveSkill, storedSetup } from '../../app/evaluation/stored';
import { summarize } from '../../evaluation/results/summarize';
import { loadEvaluation } from '../../evaluation/store/store';
import { type CaseStanding, caseStanding } from '../../reports/evaluation/case-standing';
import { excerpt } from '../../reports/evaluation/wording';
import { textTable } from '../../reports/formats/text-table';
import type { Case, TriggerQuery } from '../../workspace/cases/case';
import { loadCases, loadTriggers } from '../../workspace/cases/load';
import { t } from '../../workspace/locale';
import { findSkills } from '../../workspace/skills';
import { messageOf } from '../../workspace/user-error';
import { formatOption } from '../command';
import { print, printJson } from '../terminal-text';

export interface SkillCases {
  /** Of SKILL.md. */
  path: string;
  cases: Case[];
  triggers: TriggerQuery[];
  /** Why a case file could not be read. */
  fault?: string;
  /** With `--results`: how each case did in that evaluation. */
  standings?: CaseStanding[];
}

export interface CaseListing {
  skills: SkillCases[];
}

function casesOf(path: string): SkillCases {
  const listed: SkillCases = { path, cases: [], triggers: [] };
  try {
    listed.cases = loadCases(dirname(path));
    listed.triggers = loadTriggers(dirname(path));
    return listed;
  } catch (error) {
    // One skill's faulty or unreadable file must not hide the other skills' cases.
    return { ...listed, fault: messageOf(error) };
  }
}

function standingsOf(skillFile: string, id: string): CaseStanding[] {
  const place = resolveSkill(skillFile);
  const evaluation = loadEvaluation(place.root, storedSetup(place, id).id);
  const result = summarize(evaluation);
  return result.cases.map((each) => caseStanding(each, result, evaluation.runs));
}

function caseRow({ id, prompt, checks, assertions, unsupported, blockingKeys = [], ignoredKeys = [] }: Case): string[] {
  const names = [...unsupported, ...blockingKeys].join(', ');
  const ignored = ignoredKeys.join(', ');
  return [
    `  ${excerpt(id, 40)}`,
    t(
      `checks: ${checks.length}, assertions: ${assertions.length}`,
      `检查：${checks.length}，断言：${assertions.length}`,
    ),
    excerpt(prompt, 60),
    names && t(`cannot run: ${names}`, `无法运行：${names}`),
    ignored && t(`not read: ${ignored}`, `未读取：${ignored}`),
  ];
}

function skillText({ path, cases, triggers, fault, standings = [] }: SkillCases): string {
  const counts = t(
    `cases: ${cases.length}, trigger tests: ${triggers.length}`,
    `用例：${cases.length}，触发测试：${triggers.length}`,
  );
  const results = standings.map(({ id, summary }) => [`  ${excerpt(id, 40)}`, summary]);
  return [`${path} (${counts})`, textTable(cases.map(caseRow)), textTable(results), fault].filter(Boolean).join('\n');
}

export function define(command: Command): void {
  command
    .argument('[paths...]', 'skills, or folders of them', ['.'])
    .option('--results <id>', 'add how each case did in this evaluation of the skill')
    .addOption(formatOption('text', 'json'))
    .action((paths: string[], { format, results }: { format: string; results?: string }) => {
      const skills = findSkills(paths).files.map((path) => ({
        ...casesOf(path),
        standings: results ? standingsOf(path, results) : undefined,
      }));
      if (format === 'json') printJson({ skills } satisfies CaseListing);
      else print(skills.map(skillText).join('\n') || t('No skill was found.', '没有找到技能。'));
      if (skills.some(({ fault }) => fault)) process.exitCode = 1;
    });
}
