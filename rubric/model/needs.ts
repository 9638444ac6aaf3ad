import { posix } from 'node:path';
import { networkCallIn, wordsBefore } from '../instructions/commands';
import { type ParsedSkill, perSkill } from '../parsed-skill';
import type { Package } from '../scripts/packages';
import { INTERPRETERS, type Script, type Use } from '../scripts/script';
import type { Span } from '../span';
import { closes } from '../words/cues';
import { optionalPrograms, programFamilies, shellBasics } from '../words/programs';
import { markdownFilesOf, SKILL_FILE, spanOfName } from './markdown-files';
import { programOf, scriptAt, scriptPaths } from './shipped-scripts';
import { type CommandStep, commandStepsOf, scriptStepsOf } from './steps';

/** Something that a skill takes from the machine. The span indexes the file at `path`, a script or a Markdown file. */
export interface Need extends Span {
  name: string;
  path: string;
  /** The skill may well work without it: it is looked for first, has a default, or serves only an example or a side path. */
  optional: boolean;
}

export interface Needs {
  programs: Need[];
  packages: (Need & Package)[];
  variables: Need[];
  /** By host. The name is empty where the text does not tell the host. */
  network: Need[];
}

const KNOWN_PROGRAM = new RegExp(`^(?:${optionalPrograms}|${programFamilies}|python3?|node|curl|wget|ruby|deno)$`);
const SHELL_BASIC = new RegExp(
  `^(?:${shellBasics}|read|local|unset|eval|trap|return|pushd|popd|alias|shift|wait|type)$`,
);
const SET_BY_THE_SYSTEM =
  /^(?:HOME|PATH|PWD|OLDPWD|USER|SHELL|TMPDIR|TERM|LANG|RANDOM|SECONDS|LINENO|IFS|E?UID|OSTYPE|HOSTNAME|OPT(?:ARG|IND)|PIPESTATUS|FUNCNAME|REPLY|ARGUMENTS|(?:BASH|CLAUDE|XDG)_\w+|\w*SKILL_\w+)$/;
const INSTALLS =
  /^(?:(?:python3? -m |uv )?pip3? install|(?:npm|pnpm|yarn|bun) (?:install|i|ci|add)|(?:apt|apt-get|brew|cargo|go|gem|conda) install|uv (?:add|sync))(?: |$)/;
const REQUESTS = /^(?:requests|httpx|aiohttp|urllib\.request|http\.client|axios|node-fetch|(?:node:)?https|curl|wget)$/;
const ADDRESS =
  /["'`]https?:\/\/(?!localhost|127\.|0\.0|www\.w3\.|schemas\.|(?:\w+\.)?example\.)([a-z\d-]+(?:\.[a-z\d-]+)+)/gi;

function networkOf({ path, text, imports, programs, language }: Script): Need[] {
  const request = [...imports, ...programs].find(({ name }) => REQUESTS.test(name));
  if (!request && (language === 'python' || !/\bfetch\(/.test(text))) return [];
  const hosts = [...text.matchAll(ADDRESS)].map(({ index, 0: whole, 1: name = '' }) => ({
    name,
    start: index,
    end: index + whole.length,
  }));
  const unnamed = request && !/localhost|127\.0\.0\.1/.test(text) ? [{ ...request, name: '' }] : [];
  return (hosts.length > 0 ? hosts : unnamed).map((host) => ({ ...host, path, optional: false }));
}

/** What one script needs, with the skill's own modules that it loads. */
export function needsOfScript({ skill: { files } }: ParsedSkill, entry: Script): Needs {
  const { modules, alwaysLoaded, packages } = programOf(files, entry);
  const need = (script: Script, use: Use): Need => ({
    name: use.name,
    start: use.start,
    end: use.end,
    path: script.path,
    optional: use.optional || !alwaysLoaded.has(script),
  });
  const all = (kind: 'programs' | 'variables'): Need[] =>
    modules.flatMap((script) => script[kind].map((use) => need(script, use)));
  const programs = all('programs').filter(({ name }) => !SHELL_BASIC.test(name));
  const isDefined = (name: string): boolean =>
    modules.some(({ text }) => text.includes(`${name}()`) || text.includes(`function ${name}`));
  const functions = [...new Set(programs.map(({ name }) => name))].filter(isDefined);
  return {
    programs: programs.filter(({ name }) => !functions.includes(name)),
    packages: packages.map(({ use, script, ...found }) => ({ ...need(script, use), ...found })),
    variables: all('variables').filter(({ name }) => !SET_BY_THE_SYSTEM.test(name)),
    network: modules.flatMap(networkOf),
  };
}

/** A block with no language, or inline code, may hold anything, so there only a well-known program counts. */
function isProgram({ program, args, line }: CommandStep): boolean {
  if (!/^[a-z][\w+-]*(?:\.\d+)?$/.test(program.value) || SHELL_BASIC.test(program.value)) return false;
  if (KNOWN_PROGRAM.test(program.value)) return true;
  return 'lines' in line.place
    ? /^(?:ba|z)?sh$|^shell$/.test(line.place.language)
    : args.length > 0 && closes('runOrder', wordsBefore(line).slice(-20).trimEnd());
}

function needsOfStep(step: CommandStep): Needs {
  const { program, args, file, line, ordered } = step;
  const need = (name: string, { start, end }: Span): Need => ({
    name,
    start,
    end,
    path: file.path,
    optional: !ordered || file.path !== SKILL_FILE,
  });
  const call = networkCallIn(line);
  const installs = INSTALLS.test([program, ...args].map(({ value }) => value).join(' '));
  const variables = args.flatMap((word) =>
    [...word.value.matchAll(/\$\{?([A-Z][A-Z\d_]+)(?![\w:-])/g)]
      .map(([, name = '']) => need(name, word))
      // Most variables in a command stand for a value that the agent fills in. Credentials cannot.
      .filter(({ name }) => /_(?:KEY|TOKEN|SECRET|PASSWORD)$/.test(name) && !file.text.includes(`${name}=$(`)),
  );
  return {
    programs: isProgram(step) ? [need(program.value, program)] : [],
    packages: [],
    variables,
    network: call ? [need(call.host, call)] : installs ? [{ ...need('', step), optional: true }] : [],
  };
}

/** Each name once, at its first place, and optional only where it is so everywhere. */
function distinct<Kind extends Need>(needs: Kind[]): Kind[] {
  const byName = new Map<string, Kind>();
  for (const need of needs) {
    const known = byName.get(need.name);
    if (!known || (known.optional && !need.optional)) byName.set(need.name, need);
  }
  return [...byName.values()];
}

function needsOfNamedScripts(parsed: ParsedSkill): Needs[] {
  const { files } = parsed.skill;
  const steps = scriptStepsOf(parsed);
  return scriptPaths(files).flatMap((path) => {
    const own = steps.filter(({ script }) => script === path);
    const namedIn = own[0]?.file ?? markdownFilesOf(parsed).find(({ text }) => spanOfName(text, posix.basename(path)));
    const script = namedIn && scriptAt(files, path);
    if (!script) return [];
    const needs = needsOfScript(parsed, script);
    if (own.every(({ launch }) => launch === 'direct'))
      needs.programs.push({
        name: INTERPRETERS[script.language].replace(/ .*/, ''),
        path,
        start: 0,
        end: 0,
        optional: false,
      });
    const isMain = namedIn.path === SKILL_FILE && (own.length > 0 || path.startsWith('scripts/'));
    if (!isMain) for (const need of Object.values(needs).flat()) need.optional = true;
    return [needs];
  });
}

/** What the skill's commands, and the scripts that its text names, take from the machine. */
export const needsOf = perSkill((parsed): Needs => {
  const parts = [...commandStepsOf(parsed).map(needsOfStep), ...needsOfNamedScripts(parsed)];
  return {
    programs: distinct(parts.flatMap(({ programs }) => programs)),
    packages: distinct(parts.flatMap(({ packages }) => packages)),
    variables: distinct(parts.flatMap(({ variables }) => variables)),
    network: distinct(parts.flatMap(({ network }) => network)),
  };
});
