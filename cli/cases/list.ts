import { dirname } from 'node:path';
import type { Command } from 'commander';
import { textTable } from '../../evaluation/reports/text-table';
import { excerpt } from '../../evaluation/reports/wording';
import type { Case, TriggerQuery } from '../../workspace/cases/case';
import { loadCases, loadTriggers } from '../../workspace/cases/load';
import { t } from '../../workspace/locale';
import { messageOf } from '../../workspace/refusal';
import { findSkills } from '../../workspace/skills';
import { formatOption } from '../command';
import { print, printJson } from '../terminal-text';

export interface SkillCases {
  /** Of SKILL.md. */
  path: string;
  cases: Case[];
  triggers: TriggerQuery[];
  /** Why a case file could not be read. */
  fault?: string;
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

function caseRow({ id, prompt, checks, assertions, unsupported }: Case): string[] {
  const names = unsupported.join(', ');
  return [
    `  ${excerpt(id, 40)}`,
    t(
      `checks: ${checks.length}, assertions: ${assertions.length}`,
      `检查：${checks.length}，断言：${assertions.length}`,
    ),
    excerpt(prompt, 60),
    names && t(`cannot run: ${names}`, `无法运行：${names}`),
  ];
}

function skillText({ path, cases, triggers, fault }: SkillCases): string {
  const counts = t(
    `cases: ${cases.length}, trigger tests: ${triggers.length}`,
    `用例：${cases.length}，触发测试：${triggers.length}`,
  );
  return [`${path} (${counts})`, textTable(cases.map(caseRow)), fault].filter(Boolean).join('\n');
}

export function define(command: Command): void {
  command
    .argument('[paths...]', 'skills, or folders of them', ['.'])
    .addOption(formatOption('text', 'json'))
    .action((paths: string[], { format }: { format: string }) => {
      const skills = findSkills(paths).files.map(casesOf);
      if (format === 'json') printJson({ skills } satisfies CaseListing);
      else print(skills.map(skillText).join('\n') || t('No skill was found.', '没有找到技能。'));
      if (skills.some(({ fault }) => fault)) process.exitCode = 1;
    });
}
