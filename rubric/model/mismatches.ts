import { wordsBefore } from '../instructions/commands';
import { forbids } from '../instructions/speech';
import { crossMark } from '../instructions/surroundings';
import { overlapping } from '../markdown/lookup';
import { nearest } from '../nearest';
import type { ParsedSkill } from '../parsed-skill';
import type { Named, Script } from '../scripts/script';
import type { SkillFiles } from '../snapshot';
import { has } from '../words/cues';
import { shellBasics } from '../words/programs';
import { standInNames } from '../words/scripts';
import {
  argumentReader,
  certaintyOf,
  flagsOpenTo,
  flagsPassed,
  mayDispatch,
  mayTake,
  ownPartOf,
} from './accepted-arguments';
import type { Word } from './command-line';
import type { MarkdownFile } from './markdown-files';
import { groupedBy } from './places';
import { flagsAddedTo, leadingName, listedFlagsIn } from './script-notes';
import { type Program, programOf, scriptAt, scriptPaths } from './shipped-scripts';
import { commandStepsIn, type ScriptStep, scriptStepsOf } from './steps';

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
  /** The script never looks at its arguments. */
  takesNone?: boolean;
  /** The script is sure to stop, and the agent is told to run it. */
  isCertain: boolean;
}

/** A command, with the script that it starts. */
interface Run {
  step: ScriptStep;
  program: Program;
}

/** A flag that the text gives to a run's script, outside the command. */
interface Noted {
  word: Word;
  run: Run;
}

/** A script that works out which module to load may leave its arguments to any other of the skill. */
const LOADS_BY_NAME = /\b(?:import_module|__import__|spec_from_file_location)\(|\b(?:import|require)\((?!\s*["'])/;
const LETTERS_A_SLIP = 7;
const SHELL_BASIC = new RegExp(`^${shellBasics}$`);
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

function unknownSubcommand({ targetArgs }: ScriptStep, program: Program, reader: Script): Word[] {
  if (reader !== program.modules[0] || reader.subcommands.length === 0) return [];
  // A flag in front may take the next word as its value.
  const at = targetArgs.findIndex(
    (_, index) => ![index, index - 1].some((each) => targetArgs[each]?.value.startsWith('-')),
  );
  const word = targetArgs[at];
  if (!word || !/^[a-z][a-z_-]+$/.test(word.value) || (at > 0 && certaintyOf(program) !== 'whole')) return [];
  const tried = certaintyOf(program) === 'whole' ? targetArgs : [word];
  return tried.some(({ value }) => /^\w[\w-]*$/.test(value) && mayDispatch(program, value)) ? [] : [word];
}

/** A package or a child process may read a variable too, so there it takes a near miss to be sure. */
function unreadVariables({ assignments }: ScriptStep, { modules, packages, hasUnreadParts }: Program): Word[] {
  const read = modules.flatMap(({ variables }) => variables);
  const isAlone =
    packages.length === 0 &&
    !hasUnreadParts &&
    modules.every(
      ({ language, text, programs }) =>
        (language !== 'shell' ||
          (programs.every(({ name }) => SHELL_BASIC.test(name)) && !/\$\{!|\b(?:eval|exec)\b|^\s*["$.]/m.test(text))) &&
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

/** Whether the text shows a command in order to say that it is wrong, or gone. */
function isDisowned({ ordered, line, file }: ScriptStep): boolean {
  const { place } = line;
  if (ordered) return false;
  if ('lines' in place) return /[:：]$/.test(wordsBefore(line)) && has('ban', wordsBefore(line));
  const column = place.row?.table.header[place.row.cells.indexOf(place)]?.prose ?? '';
  const words = `${column} ${overlapping(place.sentences, line)[0]?.prose ?? ''}`;
  const isStruckOut = file.text.startsWith('~~`', line.start - 3);
  return isStruckOut || crossMark.test(words) || has('withdrawn', words) || forbids(wordsBefore(line));
}

function inCommand(step: ScriptStep, program: Program, files: SkillFiles): Mismatch[] {
  const reader = argumentReader(program);
  if (!reader || isDisowned(step)) return [];
  const { file, script } = step;
  // A bare name may be that of another script, in the user's own folder.
  const isLocated = /[/\\]/.test(step.target.value) || step.launch === 'module' || step.folder.kind === 'skill';
  const loadsMore = program.modules.some(({ text }) => LOADS_BY_NAME.test(text));
  const isCertain = step.ordered && isLocated && !loadsMore && certaintyOf(program) === 'whole';
  const mayBeLoaded = (name: string): boolean =>
    loadsMore && isInAnyScript(`\\b${name.replace(/^-+(?:no-)?/, '').replace(/\W|_/g, '[-_]?')}`, files);
  const as = (kind: Mismatch['kind'], offered: Named[], words: Word[]): Mismatch[] =>
    words
      .filter(({ value }) => !STAND_IN.test(value) && !mayBeLoaded(value))
      .map((word) => ({ kind, word, file, script, reader, offered, isCertain: isCertain && kind !== 'variable' }));
  const takesNone = program.modules.every(({ argumentStyle }) => argumentStyle === 'unread');
  const subcommands = as('subcommand', reader.subcommands, unknownSubcommand(step, program, reader));
  const flags = flagsPassed(ownPartOf(step, program)).filter(({ value }) => !mayTake(program, value, step));
  return [
    ...as('variable', reader.variables, unreadVariables(step, program)),
    ...(subcommands.length > 0 ? subcommands : as('flag', flagsOpenTo(step, reader), flags)).map((found) => ({
      ...found,
      takesNone,
    })),
  ];
}

const isInAnyScript = (name: string, files: SkillFiles): boolean =>
  scriptPaths(files).some((path) => new RegExp(`${name}(?![\\w-])`).test(files.read(path) ?? ''));

/** A table of options is about the script that has most of them, once the text has come to that script. */
function listedFor(runs: Run[], file: MarkdownFile): Noted[] {
  return [...listedFlagsIn(file)].flatMap(([listing, listed]) => {
    const shared = ({ program }: Run): number =>
      listed.filter(({ value }) => argumentReader(program)?.flags.some(({ name }) => name === value)).length;
    const [run] = runs.filter(({ step }) => step.start < listing.section.end).sort((a, b) => shared(b) - shared(a));
    return run && shared(run) >= Math.max(2, (listed.length * 2) / 3) ? listed.map((word) => ({ word, run })) : [];
  });
}

/** A variable that the text names, where the script reads one much like it that the text never names. */
function misnamedVariables(runs: Run[], file: MarkdownFile, files: SkillFiles): Mismatch[] {
  const exported = [...file.text.matchAll(/(?<=\b(?:export|env) )[A-Z][A-Z\d_]+(?==)/g)].map(
    ({ index: start, 0: value }) => ({ start, end: start + value.length, value }),
  );
  const named = [...exported, ...file.document().codeSpans.flatMap((span) => leadingName(span) ?? [])].filter(
    ({ value }) =>
      !value.startsWith('-') && !READ_BY_THE_RUNTIME.test(value) && !new RegExp(`\\$\\{?${value}`).test(file.text),
  );
  return [...new Map(runs.map((run) => [run.program, run.step.script]))].flatMap(([{ modules }, script]) =>
    modules.flatMap((reader) => {
      const offered = reader.variables.filter(({ name }) => !file.text.includes(name));
      const isSlip = (written: string): boolean =>
        nearest(
          written,
          offered.map(({ name }) => name),
          Math.floor(written.length / LETTERS_A_SLIP),
        ) !== undefined;
      return named
        .filter(({ value }) => isSlip(value) && !isInAnyScript(value, files))
        .map((word): Mismatch => ({ kind: 'variable', word, file, script, reader, offered, isCertain: false }));
    }),
  );
}

/** What a file gives its scripts outside any command. A flag that any script names is left alone. */
function inNotes(parsed: ParsedSkill, runs: [Run, ...Run[]]): Mismatch[] {
  const { files } = parsed.skill;
  const { file } = runs[0].step;
  const steps = commandStepsIn(parsed, file);
  const added = runs.flatMap((run) => flagsAddedTo(run.step, steps).map((word) => ({ word, run })));
  const flags = [...listedFor(runs, file), ...added].flatMap(({ word, run: { step, program } }): Mismatch[] => {
    const reader = argumentReader(program);
    if (
      !reader ||
      reader.text.includes('REMAINDER') ||
      mayTake(program, word.value) ||
      isInAnyScript(word.value, files)
    )
      return [];
    return [{ kind: 'flag', word, file, script: step.script, reader, offered: reader.flags, isCertain: false }];
  });
  return [...flags, ...misnamedVariables(runs, file, files)];
}

export function mismatchesOf(parsed: ParsedSkill): Mismatch[] {
  const { files } = parsed.skill;
  const runs = scriptStepsOf(parsed).flatMap((step) => {
    const script = scriptAt(files, step.script);
    return script ? [{ step, program: programOf(files, script) }] : [];
  });
  const found = [
    ...runs.flatMap(({ step, program }) => inCommand(step, program, files)),
    ...groupedBy(runs, ({ step }) => step.file.path).flatMap((inFile) => inNotes(parsed, inFile)),
  ];
  return found.filter(
    ({ file, word }, at) => at === found.findIndex((other) => other.file === file && other.word.start === word.start),
  );
}
