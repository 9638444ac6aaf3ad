import { createHash } from 'node:crypto';
import { existsSync, readFileSync } from 'node:fs';
import { basename, isAbsolute, resolve } from 'node:path';
import { findProgram, SCRIPT, splitCommand } from '../../workspace/command-line';
import { startOf } from '../../workspace/files/text-file';
import { t } from '../../workspace/locale';
import { type ProcessResult, runProcess } from '../../workspace/process';
import { kindOf } from '../../workspace/skills';
import { UserError } from '../../workspace/user-error';
import { quotedSkill } from './agents/contamination';
import { ADVICE_TIMEOUT_MS, failureOf, requireAnswer } from './endings';
import { canHideCopies, hidingCopies, sudoRefusal, wouldLoseRights } from './hidden-copies';
import { findCover } from './mocks/mounts';
import { pathWith, withShims } from './mocks/shims';
import { inScratchFolder, installSkills, SHARED_SKILLS } from './run-folder';
import type { Backend, RunEnd, RunnerIdentity, RunRequest } from './runner';

const STARTS_WITH_DOTS = /^\.\.?[\\/]./;
const IN_INSTALLED_SKILL = /^(\.[\\/])?\.agents[\\/]/;
const BETWEEN_WORDS = /[\s"'=|&;<>()]+/;
const OPTION_AND_VALUE = /^(--[\w-]+=)?(.*)$/s;

/** Makes a script, or a path written with `./`, absolute, so that it is still found from the run's folder. */
function anchored(argument: string, folder: string): string {
  const [, option = '', path = ''] = OPTION_AND_VALUE.exec(argument) ?? [];
  const isCallers = (SCRIPT.test(path) || STARTS_WITH_DOTS.test(path)) && !IN_INSTALLED_SKILL.test(path);
  return isCallers && existsSync(resolve(folder, path)) ? option + resolve(folder, path) : argument;
}

/** An edit to the agent's script changes the results as surely as another command does. */
function scriptsDigest(argv: string[]): string {
  const values = argv.map((argument) => OPTION_AND_VALUE.exec(argument)?.[2] ?? '');
  // A script may also be one word of the line that `sh -c` is given.
  const words = new Set(values.flatMap((value) => [value, ...value.split(BETWEEN_WORDS)]));
  const files = [...words].filter((path) => isAbsolute(path) && kindOf(path) === 'file');
  const scripts = files.filter((path) => SCRIPT.test(path) || startOf(path).startsWith('#!'));
  const hash = createHash('sha256');
  for (const path of scripts) hash.update(readFileSync(path));
  return scripts.length > 0 ? ` #${hash.digest('hex').slice(0, 8)}` : '';
}

function endOf(program: string, result: ProcessResult): RunEnd {
  return failureOf(basename(program), result) ?? { kind: 'answered' };
}

/** Any program as the agent: the prompt on standard input, the answer on standard output. `ownRights` keeps sudo working. */
export async function openCommand(
  line: string,
  callersFolder: string,
  model: string | undefined,
  ownRights = false,
): Promise<Backend> {
  const [name = '', ...args] = splitCommand(line);
  const program = findProgram(name, callersFolder);
  if (!program) {
    throw new UserError(
      t(
        `The command's program "${name}" was not found, or is not executable. Give its path, and quote a path with spaces.`,
        `找不到命令中的程序“${name}”，或它不可执行。请给出其路径；路径含空格时请加引号。`,
      ),
    );
  }
  const argv = [program, ...args.map((argument) => anchored(argument, callersFolder))];
  const identity: RunnerIdentity = { name: 'command', model, detail: line.trim() + scriptsDigest(argv) };
  const hidesCopies = !wouldLoseRights(line, ownRights) && (await canHideCopies());
  const cover = hidesCopies ? undefined : await findCover();
  const covered = ({ fullPaths }: RunRequest): string[] => [...(cover?.(fullPaths) ?? []), ...argv];
  const argvFor = hidesCopies ? hidingCopies(argv) : covered;
  return {
    runner: {
      identity,
      permissions: t(
        `Starts \`${line}\` with your rights and no sandbox: it can read, change and send whatever you can.`,
        `以你的权限启动 \`${line}\`，没有沙箱：你能读取、修改和发送的内容，它都可以。`,
      ),
      isolation: [
        t(
          'Each run had a fresh folder, with only what its own arm has of the skill. Its arguments and environment were alike in both arms.',
          '每次运行都使用全新的文件夹，其中只有所在组的技能版本（如有）。两组的参数和环境变量相同。',
        ),
        hidesCopies
          ? t(
              'Other runs, and the copies of the skill in the project and the home folder, were hidden from it.',
              '其他运行，以及项目和主目录中的技能副本，都对它隐藏。',
            )
          : t(
              'No copy of the skill was installed, and none was in the temporary folder while the without arm ran. Your own folder could not be hidden.',
              '没有已安装的技能副本，“无技能”组运行期间临时文件夹中也没有副本。你自己的技能文件夹无法隐藏。',
            ),
      ],
      seesCopies: !hidesCopies,
      safeguards: { mounts: hidesCopies || cover !== undefined, sandbox: false },
      async run(request) {
        const { folder, prompt, timeoutMs, signal } = request;
        await installSkills(request, SHARED_SKILLS);
        const result = await withShims(request, (mocked) => {
          const env = { ...mocked.env, ...pathWith(mocked.pathFolders) };
          return runProcess({ argv: argvFor(mocked), cwd: folder, env, input: prompt, timeoutMs, signal });
        });
        const answer = result.stdout.replace(/^\uFEFF/, '').replaceAll('\r\n', '\n');
        // Agent programs print their tools' results to standard error.
        const output = `${answer}\n${result.stderr}`;
        const evidence = quotedSkill(output, request);
        const refusal = hidesCopies ? sudoRefusal(output) : undefined;
        const end: RunEnd = evidence ? { kind: 'contaminated', evidence } : (refusal ?? endOf(program, result));
        return { end, answer, transcript: [{ type: 'message', text: answer }], usage: {}, delivery: 'unknown' };
      },
    },
    adviser: {
      identity,
      ask: ({ system, prompt, signal }) =>
        inScratchFolder(async (cwd) => {
          const input = `${system}\n\n${prompt}`;
          const result = await runProcess({ argv, cwd, input, timeoutMs: ADVICE_TIMEOUT_MS, signal });
          requireAnswer(endOf(program, result));
          return { text: result.stdout, usage: {} };
        }),
    },
  };
}
