import { spawnSync } from 'node:child_process';
import { homedir } from 'node:os';
import { dirname, join, relative } from 'node:path';
import ignore, { type Ignore } from 'ignore';
import { findProgram } from '../command-line';
import { readText } from '../files/text-file';
import { ancestors, gitRoot } from '../project';
import { kindOf } from '../skills';
import { withForwardSlashes } from '../snapshot';

/** The patterns of one ignore file, and the folder that they start from. */
interface Layer {
  base: string;
  patterns: string[];
  rules: Ignore;
}

/** The result is empty where git is absent or fails. */
function gitOutput(folder: string, args: string[]): string {
  const git = findProgram('git');
  if (!git) return '';
  const options = { cwd: folder, encoding: 'utf8', maxBuffer: 2 ** 26, windowsHide: true } as const;
  return spawnSync(git, ['-c', 'core.fsmonitor=false', ...args], options).stdout ?? '';
}

let personalFile: string | undefined;

function personalIgnoreFile(folder: string): string {
  personalFile ??=
    gitOutput(folder, ['config', '--global', '--includes', '--path', 'core.excludesFile']).trim() ||
    join(process.env.XDG_CONFIG_HOME || join(homedir(), '.config'), 'git', 'ignore');
  return personalFile;
}

function layerOf(base: string, patterns: string[]): Layer {
  return {
    base,
    patterns,
    rules: ignore({ ignorecase: process.platform !== 'linux', allowRelativePaths: true }).add(patterns),
  };
}

function readLayer(base: string, file: string = join(base, '.gitignore')): Layer[] {
  return kindOf(file) === 'file' ? [layerOf(base, readText(file).split(/\r?\n/))] : [];
}

/** The last layer that says anything of a file decides. */
function isIgnoredBy(layers: Layer[], file: string): boolean {
  const rulings = layers.map(({ base, rules }) => rules.test(withForwardSlashes(relative(base, file))));
  return rulings.findLast(({ ignored, unignored }) => ignored || unignored)?.ignored ?? false;
}

/** The layers that apply to the files of a skill's own folder, weakest first. */
function layersAt(home: string): Layer[] {
  const above = ancestors(home);
  const top = gitRoot(home);
  const layers = top
    ? [
        ...readLayer(top, personalIgnoreFile(top)),
        ...readLayer(top, join(top, '.git', 'info', 'exclude')),
        ...above
          .slice(0, above.indexOf(top) + 1)
          .reverse()
          .flatMap((folder) => readLayer(folder)),
      ]
    : readLayer(home);
  const skillFile = join(home, 'SKILL.md');
  if (!isIgnoredBy(layers, skillFile)) return layers;
  // A pattern such as `.claude/` keeps the whole skill out of git, and says nothing of which files belong to it.
  const spareSkill = ({ base, patterns }: Layer): Layer =>
    layerOf(
      base,
      patterns.filter((pattern) => !isIgnoredBy([layerOf(base, [pattern])], skillFile)),
    );
  return [layerOf(home, ['.env', '.env.local', '.env.*.local']), ...layers.map(spareSkill)];
}

/**
 * Tells whether git ignores a file under a skill's real folder. It reads the ignore files itself, since git cannot be
 * asked of a skill that lies outside a repository or in an ignored folder, and starting it for each skill is slow.
 */
export function gitIgnoreTest(home: string): (file: string) => boolean {
  const known = new Map<string, Layer[]>([[home, layersAt(home)]]);
  const layersOf = (folder: string): Layer[] => {
    const layers = known.get(folder) ?? [...layersOf(dirname(folder)), ...readLayer(folder)];
    known.set(folder, layers);
    return layers;
  };
  let tracked: Set<string> | undefined;
  return (file) => {
    if (!isIgnoredBy(layersOf(dirname(file)), file)) return false;
    tracked ??= new Set(gitOutput(home, ['ls-files', '-z']).normalize().split('\0'));
    return !tracked.has(withForwardSlashes(relative(home, file)).normalize());
  };
}
