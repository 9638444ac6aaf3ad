import { existsSync, readdirSync, realpathSync } from 'node:fs';
import { homedir, tmpdir } from 'node:os';
import { basename, delimiter, dirname, isAbsolute, join } from 'node:path';
import { isWithin } from '../../../workspace/cases/places';
import { ancestors, projectRoot } from '../../../workspace/project';
import { kindOf } from '../../../workspace/skills';

/** Where the machine's programs and the project's packages are. */
export interface Toolchains {
  /** The folders of PATH, with the project's own first. */
  path: string[];
  /** What those programs must read in order to start. */
  readable: string[];
  virtualEnvironment?: string;
  nodeModules?: string;
}

/** Version managers and package folders. Their neighbours, such as `.cargo/credentials.toml`, are private. */
const IN_HOME = [
  ...['.pyenv', '.nvm', '.rbenv', '.asdf', '.tool-versions', '.volta', '.rustup', '.sdkman/candidates'],
  ...['.local/lib', '.local/pipx', '.local/share/pipx', '.local/share/uv/python', '.local/share/uv/tools'],
  ...['.local/share/mise/installs', '.local/share/fnm', '.local/share/fonts', '.bun/install/global'],
  ...['.cache/ms-playwright', 'Library/Caches/ms-playwright', 'Library/Python', 'Library/Fonts'],
];

/** What an installation keeps beside its `bin` or `shims`. */
const INSTALLED_PARTS = [
  ...['bin', 'lib', 'lib64', 'libexec', 'include', 'share', 'ssl', 'pyvenv.cfg', 'conda-meta'],
  ...['shims', 'versions', 'version', 'plugins', 'pyenv.d', 'installs', 'Cellar'],
];

const SYSTEM_PROGRAMS = /^\/(usr|bin|sbin|nix)(\/|$)/;

const existing = (paths: string[]): string[] => [...new Set(paths)].filter((path) => existsSync(path));
const real = (path: string): string => realpathSync.native(path);

/** The parts of the installation that a folder of programs belongs to. The home folder is no installation. */
function installationOf(programs: string): string[] {
  const prefix = dirname(programs);
  const isShared = prefix === homedir() || basename(prefix) === '.local';
  const isInstallation = ['bin', 'shims', 'condabin'].includes(basename(programs)) && !isShared;
  return isInstallation ? INSTALLED_PARTS.map((part) => join(prefix, part)) : [];
}

/** A virtual environment's `python`, and most of `~/.local/bin`, are links to installations elsewhere. */
function linkedPrograms(programs: string): string[] {
  try {
    const links = readdirSync(programs, { withFileTypes: true }).filter((entry) => entry.isSymbolicLink());
    return existing(links.map(({ name }) => join(programs, name)))
      .map(real)
      .filter((target) => kindOf(target) === 'file');
  } catch {
    // A folder on PATH that cannot be listed still serves the programs in it.
    return [];
  }
}

/** Looks from `folder` up to the root of its project for a virtual environment and for `node_modules`. */
export function findToolchains(folder: string): Toolchains {
  const root = projectRoot(folder);
  const inProject = (names: string[]): string[] =>
    ancestors(folder).flatMap((each) => (isWithin(root, each) ? names.map((name) => join(each, name)) : []));
  const virtualEnvironment = [process.env.VIRTUAL_ENV ?? [], inProject(['.venv', 'venv'])]
    .flat()
    .find((each) => isAbsolute(each) && existsSync(join(each, 'pyvenv.cfg')));
  const [nodeModules] = existing(inProject(['node_modules'])).map(real);
  const own = virtualEnvironment ? ['bin', 'Scripts'].map((name) => join(virtualEnvironment, name)) : [];
  const inherited = (process.env.PATH ?? '').split(delimiter).filter(isAbsolute);
  const path = [...new Set(existing([...own, ...inherited]).map(real))];

  const personal = path.filter((programs) => !SYSTEM_PROGRAMS.test(programs));
  const linked = personal.flatMap(linkedPrograms).filter((target) => !SYSTEM_PROGRAMS.test(target));
  const wanted = [
    ...personal,
    ...linked,
    ...[...new Set([...personal, ...linked.map(dirname)])].flatMap(installationOf),
    ...IN_HOME.map((each) => join(homedir(), each)),
    ...(nodeModules ? [nodeModules] : []),
  ];
  const closed = existing([homedir(), tmpdir(), folder]).map(real);
  const readable = existing(wanted).filter((each) => !closed.some((kept) => isWithin(real(each), kept)));
  return { path, readable, virtualEnvironment, nodeModules };
}
