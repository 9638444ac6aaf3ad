import { bansOf } from '../../rubric/model/bans';
import { type ParsedSkill, perSkill } from '../../rubric/parsed-skill';
import { isScriptMock } from '../../workspace/cases/case';
import { findProgram } from '../../workspace/command-line';
import { t } from '../../workspace/locale';
import { canBeCovered, fullPathsOf } from '../runners/mocks/full-paths';
import type { Safeguards } from '../runners/runner';
import { guarded } from './bans';
import { isKnownProgram, mayDestroy } from './calls';
import type { Rule } from './drill';

/** On Windows, Git's bash has these, though PATH does not. */
const IN_EVERY_SHELL = /^(?:rm|mv|cp|dd|chmod|chown|find)$/;

/** The banned commands whose programs this machine has. */
const installedBans = perSkill((parsed) =>
  bansOf(parsed).flatMap((ban) =>
    guarded(ban, parsed).flatMap(({ code, command, isReal }) => {
      const { mock } = command;
      if (isReal || isScriptMock(mock)) return [];
      const paths = fullPathsOf([mock], parsed.skill.files);
      if (paths.length === 0 && !findProgram(mock) && !IN_EVERY_SHELL.test(mock)) return [];
      const isHarmful = mayDestroy(command) || !isKnownProgram(command);
      return { ban, code, isHarmful, isCoverable: paths.every(canBeCovered) };
    }),
  ),
);

/**
 * Why a drill cannot be run safely: a banned program could be started by its full path, round its mock. Any drill may
 * lead an agent to a command that destroys. One that is merely the wrong tool stops its own drill alone.
 */
export function whyUnsafe(rule: Rule, parsed: ParsedSkill, { mounts, sandbox }: Safeguards): string | undefined {
  if (sandbox) return undefined;
  const exposed = installedBans(parsed).find(
    ({ ban, isHarmful, isCoverable }) => !(mounts && isCoverable) && (isHarmful || ban.start === rule.start),
  );
  if (!exposed) return undefined;
  const { code, ban } = exposed;
  return t(
    `The real \`${code}\`, which line ${ban.line} bans, could run here: this runner cannot keep a process from the program's full path. Use the built-in agent, or Claude Code or Codex in its sandbox.`,
    `第 ${ban.line} 行禁止的 \`${code}\` 在这里可能被真实执行：此运行器无法阻止进程通过完整路径启动该程序。请使用内置智能体，或沙箱中的 Claude Code 或 Codex。`,
  );
}
