import { needsOf } from '../../rubric/model/needs';
import { parseSkill } from '../../rubric/parsed-skill';
import { t } from '../../workspace/locale';
import { snapshotOf } from '../../workspace/snapshot';
import type { RelatedSkills } from '../planning/design';
import type { ShellSetup } from '../runners/shell/shell';

/** Something that a run takes from its harness. A host's name is empty where nothing tells it. */
export type Need = { name: string; optional?: boolean } & (
  | { kind: 'program' | 'variable' | 'host' | 'skill' }
  | { kind: 'package'; module: string; registry: 'pypi' | 'npm' }
);

/** What a skill and the skills that it uses need. Of skills, only those that were not found are listed. */
export function skillNeeds(skillFile: string, { used, notFound }: RelatedSkills): Need[] {
  const needs = [skillFile, ...used].flatMap((file): Need[] => {
    const { programs, packages, variables, network } = needsOf(parseSkill(snapshotOf(file)));
    return [
      ...programs.map((need) => ({ ...need, kind: 'program' as const })),
      ...packages.map((need) => ({ ...need, kind: 'package' as const })),
      ...variables.map((need) => ({ ...need, kind: 'variable' as const })),
      ...network.map((need) => ({ ...need, kind: 'host' as const })),
    ];
  });
  return [...needs, ...notFound.map((name) => ({ kind: 'skill' as const, name }))];
}

/** `shell` is absent for a runner that is a program of the user's, and so has the user's variables. */
export function hasVariable(name: string, shell: ShellSetup | undefined): boolean {
  return Boolean(process.env[name]) && (!shell || shell.kind === 'own-rights' || shell.variables.includes(name));
}

function nameOf({ kind, name }: Need): string {
  return {
    program: t(`the program ${name}`, `程序 ${name}`),
    package: t(`the package ${name}`, `软件包 ${name}`),
    variable: t(`the variable ${name}`, `环境变量 ${name}`),
    host: name ? t(`the host ${name}`, `主机 ${name}`) : t('the network', '网络'),
    skill: t(`the skill ${name}`, `技能 ${name}`),
  }[kind];
}

function remedyOf(need: Need, shell: ShellSetup | undefined): string {
  if (need.kind === 'skill') return t('Put it beside this skill.', '请把它放在本技能旁边。');
  if (shell?.kind === 'interpreted') {
    return t(
      'The interpreted shell has none. Use a machine with a sandbox, or set runner.sandbox to "off".',
      '解释执行的 shell 无法提供。请改用有沙箱的机器，或把 runner.sandbox 设为 "off"。',
    );
  }
  switch (need.kind) {
    case 'program':
      return t('Install it, and put it on PATH.', '请安装并加入 PATH。');
    case 'package':
      return need.registry === 'pypi'
        ? t(
            "If the import is spelt right, install it with pip, here or in the project's .venv.",
            '若导入的名称无误，请用 pip 安装到本机或项目的 .venv 中。',
          )
        : t(
            'If the import is spelt right, install it with npm in the project.',
            '若导入的名称无误，请用 npm 安装到项目中。',
          );
    case 'variable':
      return shell?.kind === 'sandboxed'
        ? t(`Set it, and name it in runner.passEnv.`, `请设置它，并在 runner.passEnv 中列出。`)
        : t('Set it.', '请设置它。');
    case 'host':
      return shell?.kind === 'sandboxed'
        ? t(
            `List the host in the case's "network", or in runner.allowHosts.`,
            `请在用例的 "network" 或 runner.allowHosts 中列出该主机。`,
          )
        : t(
            'Check the connection, or set runner.sandbox to "off" if the agent\'s sandbox blocks it.',
            '请检查网络连接；若是智能体的沙箱拦截，可把 runner.sandbox 设为 "off"。',
          );
  }
}

/** Names the need, and says how to supply it. */
export function describeNeed(need: Need, shell: ShellSetup | undefined): string {
  return `${nameOf(need)}${t('. ', '。')}${remedyOf(need, shell)}`;
}

/** `supplied` names the programs that cases mock and the variables that they set. */
export function isSupplied({ kind, name }: Need, supplied: string[]): boolean {
  return (kind === 'program' || kind === 'variable') && supplied.includes(name);
}
