import { existsSync, realpathSync } from 'node:fs';
import { join } from 'node:path';
import { isWithin } from '../../workspace/cases/places';
import { SCRIPT } from '../../workspace/command-line';
import { contentFiles } from '../../workspace/content/content-files';
import { readText } from '../../workspace/files/text-file';
import { t } from '../../workspace/locale';
import { kindOf } from '../../workspace/skills';
import { UserError } from '../../workspace/user-error';
import { AS_IT_IS, asMounts, works } from './mocks/mounts';
import { scratchRoot } from './run-folder';
import type { RunEnd, RunRequest } from './runner';

type Copies = NonNullable<RunRequest['copies']>;

export const canHideCopies = (): Promise<boolean> => works([...AS_IT_IS, '/bin/sh', '-c', ':']);

const RAISES_RIGHTS = /(^|[\s"'/;&|])(sudo|doas|su|runuser|podman)\s/;
const SUDO_REFUSES = /^sudo: .*(no new privileges|owned by uid)/m;

const isRoot = (): boolean => process.geteuid?.() === 0;

/** Under bubblewrap only root keeps sudo, and what else rests on a setuid program, such as podman. */
export function wouldLoseRights(line: string, ownRights: boolean): boolean {
  return !isRoot() && (ownRights || RAISES_RIGHTS.test(line));
}

/** Where bubblewrap took sudo from the agent, the run says nothing of the skill, and neither would the next. */
export function sudoRefusal(output: string): RunEnd | undefined {
  if (isRoot() || !SUDO_REFUSES.test(output)) return undefined;
  const message = t(
    'The agent needs sudo, which does not work while copies of the skill are hidden from it. Set runner.sandbox to "off".',
    '智能体需要 sudo，而在对它隐藏技能副本时 sudo 无法使用。请把 runner.sandbox 设为 "off"。',
  );
  return { kind: 'error', message, fatal: true };
}

/** For a program from which nothing can be hidden. Whether it read an installed copy could not be seen. */
export function requireNoInstalledCopy([copy]: string[]): void {
  if (!copy) return;
  throw new UserError(
    t(
      `The skill is installed at ${copy}, where the agent would find it in both arms, so no verdict could be given. Move that copy away while you evaluate. On Linux it is hidden for you, where bubblewrap is installed and the agent needs no sudo.`,
      `该技能已安装在 ${copy}，智能体在两组中都会找到它，因此无法给出结论。请在评估期间移走该副本。在 Linux 上，若已安装 bubblewrap 且智能体不需要 sudo，则会自动隐藏。`,
    ),
  );
}

/**
 * The author's folder may also hold the agent, its modules, its settings and its logs. So only the skill's prose and
 * folders go, with the scripts that SKILL.md names.
 */
function partsOf(copy: string): string[] {
  const files = contentFiles(copy);
  const prose = files.filter((path) => /^[^/]+\.md$/i.test(path));
  const skillFile = prose.find((path) => /^skill\.md$/i.test(path));
  const words = new Set(skillFile ? readText(join(copy, skillFile)).match(/[\w.-]*\w/g) : []);
  const scripts = files.filter((path) => SCRIPT.test(path) && words.has(path));
  const names = [...prose, ...scripts, ...files.flatMap((path) => /^[^/]+(?=\/)/.exec(path)?.[0] ?? [])];
  return [...new Set(names)].map((name) => join(copy, name));
}

function pathsToHide(argv: string[], { installedCopies, projectCopies, history = [] }: Copies): string[] {
  const words = argv
    .flatMap((argument) => [argument, ...argument.split(/[\s"'=]+/)])
    .filter((word) => word.startsWith('/'));
  const holdsAgent = (path: string): boolean => words.some((word) => isWithin(path, word));
  const whole = installedCopies.filter((copy) => !projectCopies.includes(copy) && !holdsAgent(copy));
  const parts = [...installedCopies, ...projectCopies].filter((copy) => !whole.includes(copy)).flatMap(partsOf);
  const hidden = [...whole, ...history, ...parts.filter((path) => !holdsAgent(path))].filter(existsSync);
  return [...new Set(hidden.map((path) => realpathSync.native(path)))];
}

/** Gives the command line that starts `argv` where the only copy of the skill is the one in the run's folder. */
export function hidingCopies(argv: string[]): (request: RunRequest) => string[] {
  // Listing a skill's files asks git, which is too slow for every run.
  const known = new WeakMap<Copies, string[]>();
  return ({ folder, copies, pathFolders = [], writableFolders = [], fullPaths = {} }) => {
    if (copies && !known.has(copies)) known.set(copies, pathsToHide(argv, copies));
    const hidden = [...((copies && known.get(copies)) ?? []), scratchRoot()].filter(existsSync);
    const masks = hidden.flatMap((path) =>
      kindOf(path) === 'folder' ? ['--tmpfs', realpathSync.native(path)] : ['--ro-bind', '/dev/null', path],
    );
    const kept = [folder, ...pathFolders, ...writableFolders].flatMap((path) => ['--bind', path, path]);
    return [...AS_IT_IS, ...masks, ...kept, ...asMounts(fullPaths), '--chdir', folder, '--', ...argv];
  };
}
