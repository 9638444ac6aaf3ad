import { posix } from 'node:path';
import { folderNameOf } from '../frontmatter/name';
import { type Command, commandLines, commandsOf, isOrdered, wordsBefore } from '../instructions/commands';
import { once } from '../instructions/once';
import { type ParsedSkill, perSkill } from '../parsed-skill';
import { locate } from '../resources/locate';
import { mentionsIn, type PathMention, pathMentions } from '../resources/mentions';
import type { Span } from '../span';
import { closes } from '../words/cues';
import { type SimpleCommand, simpleCommandsIn, type Word } from './command-line';
import { type Invocation, invocationOf } from './invocation';
import { type MarkdownFile, markdownFilesOf, SKILL_FILE } from './markdown-files';
import { folderAfter, resolveScript, type Surroundings, type WorkingFolder } from './resolve-script';
import { scriptPaths } from './shipped-scripts';

/** One program that the text has the agent start. Spans index the text of `file`. */
export interface CommandStep extends Span, Invocation {
  file: MarkdownFile;
  /** The line or the inline code that holds it, with its passage or block. */
  line: Command;
  /** Each `NAME=value` in front of it. */
  assignments: Word[];
  folder: WorkingFolder;
  /** The `cd` that led to the folder. It may stand in an earlier block of the file. */
  movedBy?: CommandStep;
  /** The path of the shipped script that `target` means. `scriptAt` reads it. */
  script?: string;
  /** The agent is told to run it, as against being shown it. */
  ordered: boolean;
}

export type ScriptStep = CommandStep & { script: string; target: Word };

/** A path that a Markdown file names. */
export interface ResourceStep extends PathMention {
  file: MarkdownFile;
}

const PROGRAM_NAME = /^(?:[a-z][\w.+-]*|\.|.*[/\\].*|\$.*|[{<]python.*)$/;
const OPEN_QUOTE = /^(?:[^"']|"[^"]*"|'[^']*')*(?<=[ =])(["'])(?!.*\1)/;
const MAY_SHOW_COMMANDS = /^(?:te?xt|plain(?:text)?|ya?ml)$/;
const SHOWN_COMMAND = /^\s*(?:[-$] )?(?:(?:run|script|command): )?(?=(?:python3?|node|bash|sh|uv|npx|bun) )/;
const MAX_JOINED = 4000;

/** A quoted argument may run over several lines, which then are one command. */
function wholeLines(lines: Command[]): Command[] {
  const whole: Command[] = [];
  let quote: string | undefined;
  for (const line of lines) {
    const last = whole.at(-1);
    if (quote && last?.place === line.place && last.text.length < MAX_JOINED) {
      whole[whole.length - 1] = { ...last, end: line.end, text: last.text.padEnd(line.start - last.start) + line.text };
      if (!line.text.includes(quote)) continue;
    } else whole.push(line);
    quote = 'lines' in line.place ? OPEN_QUOTE.exec(whole.at(-1)?.text ?? '')?.[1] : undefined;
  }
  return whole;
}

/** A lone word in inline code names a thing, unless the agent is told to run it. */
function mayBeCommand(line: Command): boolean {
  return 'lines' in line.place || line.text.includes(' ') || closes('runOrder', wordsBefore(line).slice(-20).trimEnd());
}

function placed({ start, end, assignments, words, inSubshell }: SimpleCommand, by: number): SimpleCommand {
  const moved = (word: Word): Word => ({ start: word.start + by, end: word.end + by, value: word.value });
  return { start: start + by, end: end + by, assignments: assignments.map(moved), words: words.map(moved), inSubshell };
}

function scriptOf({ target, launch }: Invocation, folder: WorkingFolder, around: Surroundings): string | undefined {
  if (!target) return undefined;
  // A bare word with no extension is looked up on PATH.
  if (launch === 'direct' && !/[./\\]/.test(target.value)) return undefined;
  if (launch !== 'module') return resolveScript(target.value, folder, around);
  const stem = target.value.replaceAll('.', '/');
  return resolveScript(`${stem}.py`, folder, around) ?? resolveScript(`${stem}/__main__.py`, folder, around);
}

function readSteps(file: MarkdownFile, lines: Command[], around: Surroundings): CommandStep[] {
  const steps: CommandStep[] = [];
  let lasting: Pick<CommandStep, 'folder' | 'movedBy'> = { folder: { kind: 'start' } };
  for (const line of wholeLines(lines).filter(mayBeCommand)) {
    let here = lasting;
    for (const command of simpleCommandsIn(line.text)) {
      const { start, end, assignments, words, inSubshell } = placed(command, line.start);
      const invocation = invocationOf(words);
      if (!invocation || !PROGRAM_NAME.test(invocation.program.value)) continue;
      const script = scriptOf(invocation, here.folder, around);
      const step = { start, end, file, line, assignments, script, ordered: isOrdered(line), ...invocation, ...here };
      steps.push(step);
      if (!/^(?:cd|pushd|popd)$/.test(invocation.program.value)) continue;
      const to = invocation.args[0]?.value ?? '-';
      here =
        to === '-'
          ? { folder: step.movedBy?.folder ?? { kind: 'start' } }
          : { folder: folderAfter(to, here.folder, around), movedBy: step };
      if (!inSubshell && step.ordered) lasting = here;
    }
  }
  return steps;
}

const surroundingsOf = perSkill(
  ({ skill }): Surroundings => ({
    skillName: folderNameOf(skill),
    scripts: scriptPaths(skill.files),
    isFolder: (path) => locate(skill.files, path)?.kind === 'folder',
  }),
);

const readers = perSkill((parsed) =>
  once((file: MarkdownFile) => readSteps(file, commandsOf(file.document()), surroundingsOf(parsed))),
);

/** A block of plain text or of YAML may hold anything, so there only a line that starts an interpreter counts. */
function shownSteps(parsed: ParsedSkill, file: MarkdownFile): CommandStep[] {
  const lines = file
    .document()
    .codeBlocks.filter(
      ({ language, lines }) => MAY_SHOW_COMMANDS.test(language) && lines.some(({ text }) => SHOWN_COMMAND.test(text)),
    )
    .flatMap((block) => commandLines({ ...block, language: '' }))
    .flatMap((line) => {
      const lead = SHOWN_COMMAND.exec(line.text)?.[0].length;
      return lead === undefined ? [] : { ...line, start: line.start + lead, text: line.text.slice(lead) };
    });
  return readSteps(file, lines, surroundingsOf(parsed)).map((step) => ({ ...step, ordered: false }));
}

/** The commands of one file, in the order of its text. */
export function commandStepsIn(parsed: ParsedSkill, file: MarkdownFile): CommandStep[] {
  return readers(parsed)(file);
}

/** The commands of SKILL.md, then those of its other Markdown files, all of which this parses. */
export function commandStepsOf(parsed: ParsedSkill): CommandStep[] {
  return markdownFilesOf(parsed).flatMap((file) => commandStepsIn(parsed, file));
}

/** The commands that start a shipped script. Only files that name one are parsed. */
export const scriptStepsOf = perSkill((parsed): ScriptStep[] => {
  const names = scriptPaths(parsed.skill.files).map((path) => posix.basename(path));
  if (names.length === 0) return [];
  return markdownFilesOf(parsed)
    .filter(({ text }) => names.some((name) => text.includes(name)) || /python[\d.]* -m /.test(text))
    .flatMap((file) => [...commandStepsIn(parsed, file), ...shownSteps(parsed, file)])
    .filter((step): step is ScriptStep => step.script !== undefined);
});

/** The paths that SKILL.md and its other Markdown files name, whether or not they lead anywhere. */
export const resourceStepsOf = perSkill((parsed): ResourceStep[] =>
  markdownFilesOf(parsed).flatMap((file) => {
    const { skill } = parsed;
    const mentions =
      file.path === SKILL_FILE
        ? pathMentions(parsed)
        : mentionsIn(file.document(), skill.files, posix.dirname(file.path), folderNameOf(skill));
    return mentions.map((mention) => ({ ...mention, file }));
  }),
);
