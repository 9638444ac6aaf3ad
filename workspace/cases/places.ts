import { readdirSync, statSync } from 'node:fs';
import { basename, dirname, isAbsolute, join, relative, resolve, sep } from 'node:path';
import { globSync } from 'tinyglobby';
import * as z from 'zod';
import { parseJson } from '../files/json-file';
import { optionalText, readText } from '../files/text-file';
import { ancestors, ancestorsInRepository } from '../project';
import { FOREIGN_FOLDERS, isSkillFile, kindOf } from '../skills';
import { parseDataText } from './data-text';
import { isTriggerSet } from './formats/json-shapes';

const SUITE_FILE = /^(waza)?eval\.ya?ml$/i;
const PROMPTFOO_FILE = /^promptfooconfig\.ya?ml$/i;
/** Vally lets a suite have a name of its own, which other tools' files may have too. */
const NAMED_SUITE = /[.-]eval\.ya?ml$/i;
const CASE_LIST = /^(evals|test-prompts)\.json$/i;
const TRIGGER_FILE = /^(eval[-_]queries\.json|trigger[-_](tests?|evals?)\.(json|ya?ml))$/i;
const MAX_TRIGGER_SET_BYTES = 1_000_000;
/** Of a case that is a folder, for `claude plugin eval` and Tessl. */
const CASE_FOLDER_FILES = ['prompt.md', 'case.yaml', 'criteria.json'];
const NOT_CASE_FOLDERS = ['mocks', 'results', 'fixtures', 'files', ...FOREIGN_FOLDERS];

const manifestSchema = z.object({ experimental: z.object({ evals: z.string() }) });
const wazaSchema = z.object({ paths: z.object({ evals: z.string() }) });

export function isWithin(folder: string, path: string): boolean {
  const route = relative(folder, path);
  return !isAbsolute(route) && route.split(sep)[0] !== '..';
}

function namesIn(folder: string): string[] {
  return kindOf(folder) === 'folder' ? readdirSync(folder).sort() : [];
}

function isSkillFolder(folder: string): boolean {
  try {
    return namesIn(folder).some(isSkillFile);
  } catch {
    // A folder above the user's own may be closed to them.
    return false;
  }
}

function isSuiteFile(path: string): boolean {
  const name = basename(path);
  if (SUITE_FILE.test(name) || PROMPTFOO_FILE.test(name)) return true;
  return NAMED_SUITE.test(name) && /^stimuli:/m.test(optionalText(path));
}

/** The plugin or repository whose `skills/` holds the skill. */
function pluginOf(skillFolder: string): string | undefined {
  return basename(dirname(skillFolder)) === 'skills' ? dirname(dirname(skillFolder)) : undefined;
}

/** A plugin's `evals/`, or the folder that its manifest puts in that place. */
function evalsFolderOf(plugin: string): string {
  const manifest = parseJson(optionalText(join(plugin, '.claude-plugin', 'plugin.json')), manifestSchema);
  const moved = manifest.ok ? join(plugin, manifest.value.experimental.evals) : plugin;
  return isWithin(plugin, moved) && !isWithin(moved, join(plugin, 'skills')) ? moved : join(plugin, 'evals');
}

/** A folder and the two above it, as far as the repository goes. */
const rootsFrom = (folder: string): string[] => ancestorsInRepository(folder).slice(0, 3);

/** The folder of suites that a project's `.waza.yaml` names, if it lies in that project. */
function wazaFolderOf(root: string): string[] {
  const path = join(root, '.waza.yaml');
  const data = kindOf(path) === 'file' ? parseDataText(path, readText(path)) : undefined;
  const route = data?.ok && wazaSchema.safeParse(data.value.value).data?.paths.evals;
  return route && isWithin(root, resolve(root, route)) ? [resolve(root, route)] : [];
}

const suiteFoldersOf = (root: string): string[] => [join(root, 'evals'), join(root, 'tests'), ...wazaFolderOf(root)];

/** Folders outside the skill that are named after it and hold a suite, as `tests/PLUGIN/SKILL/` does. */
function namedSuites(skillFolder: string): { folder: string; boundary: string }[] {
  const plugin = pluginOf(skillFolder);
  if (!plugin) return [];
  const name = basename(skillFolder);
  const routes = [name, join(basename(plugin), name), join('tests', name), join(name, 'eval'), join(name, 'evals')];
  return [...new Set(rootsFrom(plugin).flatMap(suiteFoldersOf))]
    .filter((boundary) => kindOf(boundary) === 'folder')
    .flatMap((boundary) => routes.map((route) => ({ folder: join(boundary, route), boundary })))
    .filter(({ folder }) => namesIn(folder).some((each) => isSuiteFile(join(folder, each))));
}

/** The folders in which a case may be a folder of its own. */
function evalsFolders(skillFolder: string): string[] {
  const plugin = pluginOf(skillFolder);
  const folders = [join(skillFolder, 'evals'), evalsFolderOf(skillFolder), plugin ? evalsFolderOf(plugin) : []];
  return [...new Set(folders.flat())].filter((folder) => kindOf(folder) === 'folder');
}

/** The folders beside the skill's own `evals/` that may hold its cases. */
export function outsideFolders(skillFolder: string): string[] {
  return [...namedSuites(skillFolder).map(({ folder }) => folder), ...evalsFolders(skillFolder)];
}

/** The folders that a case file may take inputs from. */
export function boundariesOf(path: string, skillFolder: string): string[] {
  if (isWithin(skillFolder, path)) return [skillFolder];
  const around = [...namedSuites(skillFolder).map(({ boundary }) => boundary), ...evalsFolders(skillFolder)];
  return [skillFolder, around.find((folder) => isWithin(folder, path)) ?? dirname(path)];
}

function skillsOf(plugin: string): string[] {
  const skills = join(plugin, 'skills');
  return namesIn(skills).map((name) => join(skills, name));
}

/** The names of the skills that share a case file. None where it is one skill's own. */
export function skillsSharing(path: string, skillFolder: string): string[] {
  const plugin = pluginOf(skillFolder);
  const isOwn = isWithin(skillFolder, path) || namedSuites(skillFolder).some(({ folder }) => folder === dirname(path));
  return plugin && !isOwn ? skillsOf(plugin).map((folder) => basename(folder)) : [];
}

/** Where Skillgauge writes a skill's cases. */
export function defaultCaseFile(skillFolder: string): string {
  return join(skillFolder, 'evals', 'evals.json');
}

export function hasCaseFileName(path: string): boolean {
  return [SUITE_FILE, CASE_LIST, TRIGGER_FILE].some((pattern) => pattern.test(basename(path)));
}

export function holdsOnlyTriggers(path: string): boolean {
  const name = basename(path);
  return !isSuiteFile(path) && !CASE_LIST.test(name) && !CASE_FOLDER_FILES.includes(name);
}

/** Trigger sets have no fixed name, so any JSON file beside the cases may be one. */
function isUnnamedTriggerSet(path: string): boolean {
  if (!path.endsWith('.json') || statSync(path).size > MAX_TRIGGER_SET_BYTES) return false;
  const text = readText(path);
  if (!text.includes('"should_trigger"')) return false;
  const data = parseDataText(path, text);
  // One that does not parse is listed, so that its fault is reported.
  return !data.ok || isTriggerSet(data.value.value);
}

/** A promptfoo file beside `skills/` may test anything, so it counts only where it speaks of skills. */
function sharedPromptfooFiles(skillFolder: string): string[] {
  const plugin = pluginOf(skillFolder);
  return (plugin ? [plugin, join(plugin, 'evals')] : [])
    .flatMap((folder) => [join(folder, 'promptfooconfig.yaml'), join(folder, 'promptfooconfig.yml')])
    .filter((path) => /\bskills:|skill-used/.test(optionalText(path)));
}

/** The case files that are known by their names. Task files are reached through their suite. */
export function namedCaseFiles(skillFolder: string): string[] {
  const own = [join(skillFolder, 'evals'), skillFolder, join(skillFolder, 'evals', basename(skillFolder))];
  return [...own, ...namedSuites(skillFolder).map(({ folder }) => folder)]
    .flatMap((folder) => namesIn(folder).map((name) => join(folder, name)))
    .filter(
      (path) => kindOf(path) === 'file' && (hasCaseFileName(path) || isSuiteFile(path) || isUnnamedTriggerSet(path)),
    )
    .concat(sharedPromptfooFiles(skillFolder));
}

/** Other harnesses use these names too, so a file stands for a case only beside the rest of its format. */
function standsForCase(path: string): boolean {
  const has = (name: string): boolean => kindOf(join(dirname(path), name)) !== undefined;
  if (basename(path) === 'criteria.json') return has('task.md');
  if (basename(path) === 'prompt.md') return has('graders') && !has('case.yaml');
  return has('graders') || /^["']?schema_version\b/m.test(readText(path));
}

/** The files that hold a skill's cases and trigger tests. */
export function caseFilesOf(skillFolder: string): string[] {
  const ignore = NOT_CASE_FOLDERS.map((name) => `**/${name}/**`);
  const inFolders = evalsFolders(skillFolder).flatMap((cwd) =>
    globSync(`*/**/{${CASE_FOLDER_FILES.join(',')}}`, { cwd, ignore, followSymbolicLinks: false })
      .sort()
      .map((name) => join(cwd, name)),
  );
  return [...namedCaseFiles(skillFolder), ...inFolders.filter(standsForCase)];
}

/** The `evals/` folder around a case that is a folder. */
export function evalsFolderAround(path: string, skillFolder: string): string | undefined {
  return evalsFolders(skillFolder).find((folder) => isWithin(folder, path));
}

/** For a case that is a folder, its path under `evals/`. */
export function caseFolderId(path: string, skillFolder: string): string | undefined {
  const evals = CASE_FOLDER_FILES.includes(basename(path)) ? evalsFolderAround(path, skillFolder) : undefined;
  return evals && relative(evals, dirname(path)).split(sep).join('/');
}

/** The skills under a root that a file in one of its folders of suites is filed under by name. */
function skillsNamedBy(path: string, root: string): string[] {
  const top = suiteFoldersOf(root).findLast((folder) => isWithin(folder, path) && folder !== dirname(path));
  if (!top) return [];
  const names = relative(top, dirname(path)).split(sep);
  const ignore = [...FOREIGN_FOLDERS].map((name) => `**/${name}/**`);
  const below = globSync(['*', '*/*'], {
    cwd: root,
    ignore,
    dot: true,
    onlyDirectories: true,
    expandDirectories: false,
  });
  return [root, ...below.map((name) => join(root, name))]
    .flatMap((plugin) => names.slice(0, 2).map((name) => join(plugin, 'skills', name)))
    .filter((skill) => isSkillFolder(skill) && namedSuites(skill).some(({ folder }) => isWithin(folder, path)));
}

/** The folders of the skills that a file may hold cases for. */
export function skillFoldersAround(path: string): string[] {
  const above = ancestors(dirname(path)).slice(0, 7);
  const outside = above.flatMap((root) => {
    const owners = skillsNamedBy(path, root);
    const isShared =
      isWithin(evalsFolderOf(root), path) || (dirname(path) === root && PROMPTFOO_FILE.test(basename(path)));
    return owners.length === 0 && isShared ? skillsOf(root).filter(isSkillFolder) : owners;
  });
  return [...new Set([above.find(isSkillFolder) ?? [], outside].flat())];
}

export function skillFolderAround(path: string): string | undefined {
  return skillFoldersAround(path)[0];
}
