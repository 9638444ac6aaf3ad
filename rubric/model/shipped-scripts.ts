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

/** Each Python module and package, under every dotted name that some search path would give it. */
const pythonNames = once((files: SkillFiles): Map<string, string[]> => {
  const byName = new Map<string, string[]>();
  for (const path of scriptPaths(files).filter((each) => each.endsWith('.py'))) {
    const parts = path.replace(/(?:\/__init__)?\.py$/, '').split('/');
    for (const name of parts.map((_, from) => parts.slice(from).join('.')))
      byName.set(name, [...(byName.get(name) ?? []), path]);
  }
  return byName;
});

/** Scripts often put another of the skill's folders on the search path, so a module counts wherever it lies. */
function pythonModule(files: SkillFiles, from: string, name: string): string | undefined {
  const dotted = name.replace(/^\.+/, '');
  const paths = pythonNames(files).get(dotted);
  if (!paths) return undefined;
  const folder = joined(posix.dirname(from), '../'.repeat(Math.max(0, name.length - dotted.length - 1)) || '.');
  const stem = joined(folder, dotted.replaceAll('.', '/'));
  const beside = paths.find((path) => path === `${stem}.py` || path === `${stem}/__init__.py`);
  return beside ?? (packageFor(name, 'python') && paths[0]);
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

/** The names of the skill's folders and modules, any of which a Python import may start with. */
const ownNames = once(
  (files: SkillFiles) => new Set(scriptPaths(files).flatMap((path) => path.replace(/\.py$/, '').split('/'))),
);

/** An import that leads to no script that can be read, and is no package. An empty `__init__.py` hides nothing. */
function isUnread({ language }: Script, name: string, path: string | undefined): boolean {
  if (language === 'python') return path !== undefined && !path.endsWith('__init__.py');
  return language === 'shell' || /^\.(?!.*json$)/.test(name);
}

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
      } else if (needed && !(script.language === 'python' && ownNames(files).has(needed.module))) {
        program.packages.push({ ...needed, use, script });
      } else if (!module && isUnread(script, use.name, path)) {
        program.hasUnreadParts = true;
      }
    }
  }
  programs(files).set(entry, program);
  return program;
}

/** Whether any script of the skill holds a name, which is given as a pattern. */
export const isInAnyScript = (name: string, files: SkillFiles): boolean =>
  scriptPaths(files).some((path) => new RegExp(`${name}(?![\\w-])`).test(files.read(path) ?? ''));
