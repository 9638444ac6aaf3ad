import { wordsBefore } from '../instructions/commands';
import { forbids } from '../instructions/speech';
import { crossMark } from '../instructions/surroundings';
import { overlapping } from '../markdown/lookup';
import type { ParsedSkill } from '../parsed-skill';
import type { Named, Script } from '../scripts/script';
import { has } from '../words/cues';
import { standInNames } from '../words/scripts';
import {
  argumentReader,
  certaintyOf,
  firstOperandAt,
  flagsOpenTo,
  flagsPassed,
  mayDispatch,
  mayTake,
  ownPartOf,
} from './accepted-arguments';
import type { Word } from './command-line';
import type { MarkdownFile } from './markdown-files';
import { groupedBy } from './places';
import { addedFlagsIn, listedFlagsIn } from './script-notes';
import { isInAnyScript, type Program, programOf, scriptAt } from './shipped-scripts';
import { commandStepsIn, type ScriptStep, scriptStepsOf } from './steps';
import { exportedFor, misnamedVariables, unreadVariables } from './unread-variables';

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
const STAND_IN = new RegExp(String.raw`^-*${standInNames}\d?$|-$`);

function unknownSubcommand(step: ScriptStep, program: Program, reader: Script): Word[] {
  if (reader !== program.modules[0] || reader.subcommands.length === 0) return [];
  const { targetArgs } = step;
  const at = firstOperandAt(step, program);
  const word = targetArgs[at];
  // Straight after a flag, it may yet be that flag's value.
  if (!word || !/^[a-z][a-z_-]+$/.test(word.value) || targetArgs[at - 1]?.value.startsWith('-')) return [];
  const tried = certaintyOf(program) === 'whole' ? targetArgs : [word];
  return tried.some(({ value }) => /^\w[\w-]*$/.test(value) && mayDispatch(program, value)) ? [] : [word];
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

function inCommand(step: ScriptStep, program: Program, parsed: ParsedSkill): Mismatch[] {
  const { files } = parsed.skill;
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
    ...as('variable', reader.variables, unreadVariables([...exportedFor(step, parsed), ...step.assignments], program)),
    ...(subcommands.length > 0 ? subcommands : as('flag', flagsOpenTo(step, reader), flags)).map((found) => ({
      ...found,
      takesNone,
    })),
  ];
}

/** A table of options is about the script that has most of them, once the text has come to that script. */
function listedFor(parsed: ParsedSkill, runs: Run[], file: MarkdownFile): Noted[] {
  return [...listedFlagsIn(file)].flatMap(([listing, listed]) => {
    const shared = ({ program }: Run): number =>
      listed.filter(({ value }) => argumentReader(program)?.flags.some(({ name }) => name === value)).length;
    const [run] = runs.filter(({ step }) => step.start < listing.section.end).sort((a, b) => shared(b) - shared(a));
    if (!run) return [];
    // Where the file runs nothing else, the options can hardly be another program's.
    const isAlone = commandStepsIn(parsed, file).every(({ script }) => script === run.step.script);
    const needed = isAlone ? listed.length / 2 : Math.max(2, (listed.length * 2) / 3);
    return shared(run) >= needed ? listed.map((word) => ({ word, run })) : [];
  });
}

/** What a file gives its scripts outside any command. A flag that any script names is left alone. */
function inNotes(parsed: ParsedSkill, runs: [Run, ...Run[]]): Mismatch[] {
  const { files } = parsed.skill;
  const { file } = runs[0].step;
  const added = addedFlagsIn(file, commandStepsIn(parsed, file)).flatMap(({ word, to }) => {
    const run = runs.find(({ step }) => step === to);
    return run ? [{ word, run }] : [];
  });
  const flags = [...listedFor(parsed, runs, file), ...added].flatMap(({ word, run: { step, program } }): Mismatch[] => {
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
  const variables = groupedBy(runs, ({ step }) => step.script).flatMap(([{ step, program }]) =>
    misnamedVariables(file, program, files).map(
      (found): Mismatch => ({ kind: 'variable', file, script: step.script, isCertain: false, ...found }),
    ),
  );
  return [...flags, ...variables];
}

export function mismatchesOf(parsed: ParsedSkill): Mismatch[] {
  const { files } = parsed.skill;
  const runs = scriptStepsOf(parsed).flatMap((step) => {
    const script = scriptAt(files, step.script);
    return script ? [{ step, program: programOf(files, script) }] : [];
  });
  const found = [
    ...runs.flatMap(({ step, program }) => inCommand(step, program, parsed)),
    ...groupedBy(runs, ({ step }) => step.file.path).flatMap((inFile) => inNotes(parsed, inFile)),
  ];
  return groupedBy(found, ({ file, word }) => `${file.path} ${word.start}`).map(([first]) => first);
}
