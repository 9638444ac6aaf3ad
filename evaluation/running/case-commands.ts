import type { Case } from '../../workspace/cases/case';
import { keptWords } from '../../workspace/cases/check-files';
import { shellOperatorIn, splitCommand } from '../../workspace/command-line';
import { clip } from '../../workspace/excerpt';
import { t } from '../../workspace/locale';
import { type ProcessRequest, type ProcessResult, runProcess } from '../../workspace/process';
import { shellQuoted } from '../../workspace/shell-quoting';
import { NO_GIT } from '../runners/run-folder';
import { withoutSecrets } from '../runners/secrets';

const LONGEST_EVIDENCE = 1000;

/** The command, with each of the author's files named so that it is found from any folder. */
export function anchoredCommand(command: string, each: Case, place: (path: string) => string): string {
  return keptWords(command, each).reduceRight(
    (line, { start, end, path }) => line.slice(0, start) + place(path) + line.slice(end),
    command,
  );
}

/** `cmd.exe` knows only double quotes. */
function forCmd(line: string): string {
  return line.replace(/"[^"]*"|'([^']*)'/g, (quoted, text?: string) =>
    text === undefined ? quoted : `"${text.replaceAll('"', '""')}"`,
  );
}

function launchOf(command: string, each: Case): Pick<ProcessRequest, 'argv' | 'verbatim'> {
  if (process.platform !== 'win32') return { argv: ['/bin/sh', '-c', anchoredCommand(command, each, shellQuoted)] };
  const line = anchoredCommand(command, each, (path) => `"${path}"`);
  if (!shellOperatorIn(line)) return { argv: splitCommand(line) };
  return { argv: [process.env.ComSpec ?? 'cmd.exe', '/d', '/s', '/c', `"${forCmd(line)}"`], verbatim: true };
}

/** Runs a command of the case file with the user's rights and the case's variables. No mock is in its way. */
export function runCaseCommand(
  command: string,
  each: Case,
  options: Pick<ProcessRequest, 'cwd' | 'input' | 'timeoutMs' | 'signal'>,
): Promise<ProcessResult> {
  return runProcess({ ...launchOf(command, each), ...options, env: { ...NO_GIT, ...each.env } });
}

/** How a command ended, and what it printed. */
export function describeEnding({ end, stdout, stderr }: ProcessResult): string {
  const ending =
    end.kind === 'exited'
      ? t(`It exited with ${end.code}.`, `退出码为 ${end.code}。`)
      : t(`It did not end by itself (${end.kind}).`, `它没有自行结束（${end.kind}）。`);
  return `${ending} ${clip(withoutSecrets(`${stdout}\n${stderr}`.trim()), LONGEST_EVIDENCE)}`.trim();
}

/** Runs a case's `setup` in a folder. Gives the reason where one of its commands fails. */
export async function runSetup(
  each: Case,
  cwd: string,
  { timeoutMs, signal }: Pick<ProcessRequest, 'timeoutMs' | 'signal'>,
): Promise<string | undefined> {
  for (const command of each.setup ?? []) {
    const result = await runCaseCommand(command, each, { cwd, timeoutMs, signal });
    if (result.end.kind === 'exited' && result.end.code === 0) continue;
    return t(
      `The setup of case ${each.id} failed, so the agent was not started: ${command}. ${describeEnding(result)}`,
      `用例 ${each.id} 的 setup 失败，因此没有启动智能体：${command}。${describeEnding(result)}`,
    );
  }
  return undefined;
}
