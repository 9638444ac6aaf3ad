import { posix } from 'node:path';
import { once } from '../instructions/once';
import { joined, locate, shippedFiles } from '../resources/locate';
import { type Package, packageFor } from '../scripts/packages';
import { languageByName, languageByShebang, readScript } from '../scripts/read-script';
import type { Script, Use } from '../scripts/script';
import type { SkillFiles } from '../snapshot';

const MAX_MODULES = 40;
const IN_OTHER_LANGUAGE = /\.(?:rb|pl|php|ps1|R|zsh|swift|lua)$/;
const MAY_HAVE_SHEBANG = /^(?:(?:scripts?|bin|tools)\/(?:.*\/)?)?[a-z][\w-]*$/;

/** The paths of a skill's scripts. Only files with no extension are opened to tell. */
export const scriptPaths = once((files: SkillFiles): string[] =>
  shippedFiles(files).filter(
    (path) =>
      languageByName(path) ??
      (IN_OTHER_LANGUAGE.test(path) || (MAY_HAVE_SHEBANG.test(path) && languageByShebang(files.read(path) ?? ''))),
  ),
);

const scriptsRead = once((_: SkillFiles) => new Map<string, Script | undefined>());

/** `undefined` for a script that is absent, empty, too large or in a language that is not read. */
export function scriptAt(files: SkillFiles, path: string): Script | undefined {
  const known = scriptsRead(files);
  if (!known.has(path)) known.set(path, readScript(path, files.read(path) ?? ''));
  return known.get(path);
}

/** Scripts often put another of the skill's folders on the search path, so a module counts wherever it lies. */
function pythonModule(files: SkillFiles, from: string, name: string): string | undefined {
  const dots = /^\.*/.exec(name)?.[0].length ?? 0;
  const stem = name.slice(dots).replaceAll('.', '/');
  const endings = [`${stem}.py`, posix.join(stem, '__init__.py')];
  const folder = joined(posix.dirname(from), '../'.repeat(Math.max(0, dots - 1)) || '.');
  const paths = scriptPaths(files);
  const beside = endings.map((ending) => joined(folder, ending)).find((path) => paths.includes(path));
  if (beside || dots > 0 || !packageFor(name, 'python')) return beside;
  return paths.find((path) => endings.some((ending) => `/${path}`.endsWith(`/${ending}`)));
}

function importedFile(files: SkillFiles, { path, language }: Script, name: string): string | undefined {
  if (language === 'python') return pythonModule(files, path, name);
  if (language === 'shell') return scriptPaths(files).find((other) => posix.basename(other) === posix.basename(name));
  if (!name.startsWith('.')) return undefined;
  const base = joined(posix.dirname(path), name);
  return [base, base.replace(/js$/, 'ts'), `${base}.js`, `${base}.ts`, `${base}/index.js`, `${base}/index.ts`].find(
    (candidate) => locate(files, candidate)?.kind === 'file',
  );
}

/** A script with all of the skill's own files that it loads. */
export interface Program {
  /** The script itself comes first. */
  modules: Script[];
  /** The modules that are loaded whenever it starts. */
  alwaysLoaded: Set<Script>;
  packages: (Package & { use: Use; script: Script })[];
  /** It loads a file that is not there to be read. */
  hasUnreadParts: boolean;
}

const isOwnFolder = (files: SkillFiles, name: string): boolean =>
  shippedFiles(files).some((path) => `/${path}`.includes(`/${name}/`) || `/${path}`.includes(`/${name}.py`));

const programs = once((_: SkillFiles) => new Map<Script, Program>());

export function programOf(files: SkillFiles, entry: Script): Program {
  const known = programs(files).get(entry);
  if (known) return known;
  const program: Program = { modules: [entry], alwaysLoaded: new Set([entry]), packages: [], hasUnreadParts: false };
  for (const script of program.modules) {
    for (const use of script.imports) {
      const path = importedFile(files, script, use.name);
      const module = path === undefined ? undefined : scriptAt(files, path);
      const needed = path === undefined ? packageFor(use.name, script.language) : undefined;
      if (module && !use.optional && program.alwaysLoaded.has(script)) program.alwaysLoaded.add(module);
      if (module && !program.modules.includes(module)) {
        if (program.modules.length < MAX_MODULES) program.modules.push(module);
        else program.hasUnreadParts = true;
      } else if (needed && !(script.language === 'python' && isOwnFolder(files, needed.module))) {
        program.packages.push({ ...needed, use, script });
      } else if (
        !module &&
        script.language !== 'python' &&
        (script.language === 'shell' || /^\.(?!.*json$)/.test(use.name))
      ) {
        program.hasUnreadParts = true;
      }
    }
  }
  programs(files).set(entry, program);
  return program;
}
