import { existsSync } from 'node:fs';
import type { Case } from '../../../workspace/cases/case';
import { keptWords, missingScript } from '../../../workspace/cases/check-files';
import { findProgram } from '../../../workspace/command-line';
import { clip } from '../../../workspace/excerpt';
import { t } from '../../../workspace/locale';
import { type ProcessResult, runProcess } from '../../../workspace/process';
import { UserError } from '../../../workspace/user-error';
import { withoutSecrets } from '../../runners/secrets';
import { describeEnding, runCaseCommand } from '../../running/case-commands';
import type { CheckInput, Outcome } from './outcome';

const LONGEST_EVIDENCE = 1000;
const LOOK_UP_MS = 60_000;
const NOT_EXECUTABLE = 126;
const NOT_FOUND = 127;
const COMMAND_START = String.raw`(?:^|[|&;(\n])\s*(?:\w+=\S*\s+)*`;
const BARE_PROGRAM = new RegExp(String.raw`${COMMAND_START}([A-Za-z_][\w.+-]*)(?=[\s|&;)]|$)`, 'g');
const CHANGES_PATH = /\bPATH=|(?:^|[\s;&(])(?:\.|source)\s/;
const CMD_BUILT_IN = /^(call|cd|copy|del|dir|echo|exit|for|if|md|mkdir|move|rd|ren|rmdir|set|type)$/i;
/** What Windows' stand-in for a program that is yet to be fetched from the Store exits with. */
const NOT_FETCHED = 9009;
const onWindows = process.platform === 'win32';

/** The programs that a command takes from this machine. Once it has changed PATH, one may be the agent's work. */
export function programsOf(command: string): string[] {
  const [onOwnPath = ''] = command.split(CHANGES_PATH);
  return [...onOwnPath.matchAll(BARE_PROGRAM)].map(([, program = '']) => program);
}

/** The shell is asked, since it also names its own `cd` or `test` in an error. */
async function isInstalled(program: string): Promise<boolean> {
  if (findProgram(program)) return true;
  if (onWindows) return false;
  const argv = ['/bin/sh', '-c', `command -v ${program}`];
  return (await runProcess({ argv, cwd: '/', timeoutMs: LOOK_UP_MS })).stdout !== '';
}

/** A program that the agent should have written is its failure; one that this machine or the author lacks is not. */
async function requireStarted(command: string, each: Case, { end, stderr }: ProcessResult): Promise<void> {
  const code = end.kind === 'exited' ? end.code : undefined;
  const wasNotFound = (name: string): boolean =>
    onWindows
      ? end.kind === 'not-started' ||
        (code !== 0 && stderr.toLowerCase().includes(name.toLowerCase()) && !CMD_BUILT_IN.test(name))
      : code === NOT_FOUND && stderr.includes(`${name}: `);
  for (const program of programsOf(command).filter(wasNotFound)) {
    if (code !== NOT_FETCHED && (await isInstalled(program))) continue;
    throw new UserError(
      t(
        `A check of case ${each.id} runs "${program}", which is not installed or not on PATH.`,
        `用例 ${each.id} 的检查要运行“${program}”，但它没有安装，或不在 PATH 中。`,
      ),
    );
  }
  const missing = code === 0 ? undefined : missingScript(command, each);
  if (missing) {
    throw new UserError(
      t(
        `A check of case ${each.id} names ${missing}, which is not in this skill, so every run would fail. Correct the path.`,
        `用例 ${each.id} 的检查用到了 ${missing}，但技能中没有该文件，每次运行都会失败。请更正路径。`,
      ),
    );
  }
  if (code !== NOT_EXECUTABLE) return;
  const script = keptWords(command, each).find(({ path }) => stderr.includes(`: ${path}: `))?.path;
  if (!script || findProgram(script)) return;
  throw new UserError(
    t(
      `A check of case ${each.id} runs ${script}, which is not executable. Run chmod +x on it, or put its interpreter before it.`,
      `用例 ${each.id} 的检查要运行 ${script}，但它不可执行。请对它执行 chmod +x，或在它前面写上解释器。`,
    ),
  );
}

/** Runs a command check in the run's folder, with the answer on its standard input. */
export async function runCommandCheck(
  command: string,
  each: Case,
  { folder, answer, timeoutMs, signal }: CheckInput,
): Promise<Outcome> {
  const result = await runCaseCommand(command, each, { cwd: folder, input: answer, timeoutMs, signal });
  const { end } = result;
  await requireStarted(command, each, result);
  // With the folder still there, it is this machine that could not start the shell.
  if (end.kind === 'not-started' && !onWindows && existsSync(folder)) {
    const cause = clip(withoutSecrets(end.message), LONGEST_EVIDENCE);
    return { error: t(`A check could not be started: ${cause}`, `无法启动检查：${cause}`) };
  }
  return { passed: end.kind === 'exited' && end.code === 0, evidence: describeEnding(result) };
}
