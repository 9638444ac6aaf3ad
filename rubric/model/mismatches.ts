import { wordsBefore } from '../instructions/commands';
import { forbids } from '../instructions/speech';
import { nearest } from '../nearest';
import type { ParsedSkill } from '../parsed-skill';
import type { Named, Script } from '../scripts/script';
import { standInNames } from '../words/scripts';
import { argumentReader, certaintyOf, flagsOpenTo, flagsPassed, mayTake, subcommandPassed } from './accepted-arguments';
import type { Word } from './command-line';
import { listedFlagsIn } from './listed-flags';
import type { MarkdownFile } from './markdown-files';
import { type Program, programOf, scriptAt, scriptPaths } from './shipped-scripts';
import { type ScriptStep, scriptStepsOf } from './steps';

/** A name in the text that the script does not have. */
export interface Mismatch {
  kind: 'flag' | 'subcommand' | 'variable';
  word: Word;
  file: MarkdownFile;
  /** The path of the script that the text runs. */
  script: string;
  /** The file that has `offered`. */
  reader: Script;
  /** What could stand there. */
  offered: Named[];
  /** The script is sure to stop, and the agent is told to run it. */
  isCertain: boolean;
}

const STAND_IN = new RegExp(String.raw`^-*${standInNames}\d?$|-$`);
const READ_BY_THE_RUNTIME =
  /^(?:PYTHON|NODE_|UV_|PIP_|LC_|LD_|DYLD_|BASH|SSL_|GIT_|DENO_|BUN_)|^(?:PATH|HOME|LANG|TZ|TMPDIR|TERM|CI|DISPLAY|NO_COLOR)$|_PROXY$/i;

/** The offered name that was most likely meant: a few slips away, or with a word more or less. */
export function likeliest(written: string, offered: Named[]): Named | undefined {
  const bare = (name: string): string => name.replace(/^-+/, '');
  const names = offered.map(({ name }) => name).filter((name) => bare(name).length > 1);
  const wordsOf = (name: string): string[] => bare(name).split(/[-_]/);
  const isLonger = (long: string, short: string): boolean =>
    bare(long).includes(bare(short)) && wordsOf(long).length - wordsOf(short).length <= 1;
  const [only, second] = new Set(names.filter((name) => isLonger(name, written) || isLonger(written, name)));
  const meant =
    nearest(written, names, Math.min(3, Math.floor(bare(written).length / 3))) ??
    (second || bare(written).length < 3 ? undefined : only);
  return offered.find(({ name }) => name === meant);
}

function unknownSubcommand(step: ScriptStep, program: Program, reader: Script): Word[] {
  const [first] = step.targetArgs;
  if (
    !first ||
    !/^[a-z][a-z_-]+$/.test(first.value) ||
    reader !== program.modules[0] ||
    reader.subcommands.length === 0
  )
    return [];
  if (certaintyOf(program) === 'whole') return subcommandPassed(step, reader) ? [] : [first];
  return new RegExp(`(?<![\\w-])${first.value}(?![\\w-])`).test(reader.text) ? [] : [first];
}

/** A package or a child process may read a variable too, so there it takes a near miss to be sure. */
function unreadVariables({ assignments }: ScriptStep, { modules, packages, hasUnreadParts }: Program): Word[] {
  const read = modules.flatMap(({ variables }) => variables);
  const isAlone =
    packages.length === 0 &&
    !hasUnreadParts &&
    modules.every(
      ({ language, text }) =>
        language !== 'shell' &&
        !/subprocess|child_process|os\.(?:system|exec)|environ(?:\.get\(|\[)[^"']|getenv\([^"']|env\[[^"']/.test(text),
    );
  return assignments
    .map(({ start, value }) => ({ start, end: start + value.indexOf('='), value: value.slice(0, value.indexOf('=')) }))
    .filter(
      ({ value }) =>
        !READ_BY_THE_RUNTIME.test(value) &&
        !modules.some(({ text }) => new RegExp(`\\b${value.replace(/\W/g, '')}\\b`).test(text)),
    )
    .filter(({ value }) => isAlone || likeliest(value, read));
}

function inCommand(step: ScriptStep, program: Program): Mismatch[] {
  const reader = argumentReader(program);
  if (!reader || (!step.ordered && forbids(wordsBefore(step.line)))) return [];
  const { file, script } = step;
  // A bare name may be that of another script, in the user's own folder.
  const isLocated = /[/\\]/.test(step.target.value) || step.launch === 'module' || step.folder.kind === 'skill';
  const isCertain = step.ordered && isLocated && certaintyOf(program) === 'whole';
  const as = (kind: Mismatch['kind'], offered: Named[], words: Word[]): Mismatch[] =>
    words
      .filter(({ value }) => !STAND_IN.test(value))
      .map((word) => ({ kind, word, file, script, reader, offered, isCertain: isCertain && kind !== 'variable' }));
  const subcommands = as('subcommand', reader.subcommands, unknownSubcommand(step, program, reader));
  const flags = flagsPassed(step).filter(({ value }) => !mayTake(program, value, step));
  return [
    ...as('variable', reader.variables, unreadVariables(step, program)),
    ...(subcommands.length > 0 ? subcommands : as('flag', flagsOpenTo(step, reader), flags)),
  ];
}

/** A table of options is about the script that has most of them. A flag that any script names is left alone. */
function inListings({ skill: { files } }: ParsedSkill, file: MarkdownFile, programs: Program[]): Mismatch[] {
  return listedFlagsIn(file).flatMap((listed) => {
    const shared = (program: Program): number =>
      listed.filter(({ value }) => argumentReader(program)?.flags.some(({ name }) => name === value)).length;
    const [program] = programs.toSorted((a, b) => shared(b) - shared(a));
    const reader = program && argumentReader(program);
    if (!reader || shared(program) < 2 || shared(program) < (listed.length * 2) / 3) return [];
    const isElsewhere = (flag: string): boolean =>
      scriptPaths(files).some((path) => new RegExp(`${flag}(?![\\w-])`).test(files.read(path) ?? ''));
    const script = program.modules[0]?.path ?? reader.path;
    return listed
      .filter(({ value }) => !mayTake(program, value) && !isElsewhere(value))
      .map((word) => ({ kind: 'flag', word, file, script, reader, offered: reader.flags, isCertain: false }));
  });
}

export function mismatchesOf(parsed: ParsedSkill): Mismatch[] {
  const { files } = parsed.skill;
  const runs = scriptStepsOf(parsed).flatMap((step) => {
    const script = scriptAt(files, step.script);
    return script ? [{ step, program: programOf(files, script) }] : [];
  });
  const programsIn = (file: MarkdownFile): Program[] => [
    ...new Set(runs.filter(({ step }) => step.file === file).map(({ program }) => program)),
  ];
  return [
    ...runs.flatMap(({ step, program }) => inCommand(step, program)),
    ...[...new Set(runs.map(({ step }) => step.file))].flatMap((file) => inListings(parsed, file, programsIn(file))),
  ];
}
