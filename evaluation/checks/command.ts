import type { Case } from '../../workspace/cases/case';
import { keptFiles } from '../../workspace/check-files';
import { findProgram, splitCommand } from '../../workspace/command-line';
import { t } from '../../workspace/locale';
import { runProcess } from '../../workspace/process';
import { Refusal } from '../../workspace/refusal';
import { clip } from '../runners/outgoing';
import { withoutSecrets } from '../runners/secrets';

/** What a run left behind for its checks. */
export interface Aftermath {
  folder: string;
  answer: string;
  timeoutMs: number;
  signal: AbortSignal;
}

const LONGEST_EVIDENCE = 1000;
const NOT_FOUND = 127;
const BARE_PROGRAM = /^\s*([\w.+-]+)(\s|$)/;
const onWindows = process.platform === 'win32';

/** The command, with each of the author's files named so that it is found from any folder. */
export function anchoredCommand(command: string, each: Case, place: (path: string) => string): string {
  return keptFiles(command, each).reduceRight(
    (line, { start, end, path }) => line.slice(0, start) + place(path) + line.slice(end),
    command,
  );
}

export function shellQuoted(word: string): string {
  return `'${word.replaceAll("'", "'\\''")}'`;
}

function argvOf(command: string, each: Case): string[] {
  if (onWindows) return splitCommand(anchoredCommand(command, each, (path) => `"${path}"`));
  return ['/bin/sh', '-c', anchoredCommand(command, each, shellQuoted)];
}

/** Runs a command check in the run's folder, with the answer on its standard input. */
export async function runCommandCheck(
  command: string,
  each: Case,
  { folder, answer, timeoutMs, signal }: Aftermath,
): Promise<{ passed: boolean; evidence: string }> {
  const argv = argvOf(command, each);
  const { end, stdout, stderr } = await runProcess({ argv, cwd: folder, input: answer, timeoutMs, signal });
  const program = BARE_PROGRAM.exec(command)?.[1];
  const wasNotFound = end.kind === 'not-started' || (end.kind === 'exited' && end.code === NOT_FOUND);
  // A program that the agent should have written is its failure; one that this machine lacks is not.
  if (wasNotFound && program && !findProgram(program) && (onWindows || stderr.includes(`${program}: `))) {
    throw new Refusal(
      t(
        `A check of case ${each.id} runs "${program}", which is not installed or not on PATH.`,
        `用例 ${each.id} 的检查要运行“${program}”，但它没有安装，或不在 PATH 中。`,
      ),
    );
  }
  const ending =
    end.kind === 'exited'
      ? t(`It exited with ${end.code}.`, `退出码为 ${end.code}。`)
      : t(`It did not end by itself (${end.kind}).`, `它没有自行结束（${end.kind}）。`);
  const said = clip(withoutSecrets(`${stdout}\n${stderr}`.trim()), LONGEST_EVIDENCE);
  return { passed: end.kind === 'exited' && end.code === 0, evidence: `${ending} ${said}`.trim() };
}
