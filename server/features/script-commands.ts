import { type CompletionItem, CompletionItemKind, type Location } from 'vscode-languageserver';
import { argumentReader, flagsOpenTo, flagsPassed, subcommandPassed } from '../../rubric/model/accepted-arguments';
import { groupedBy } from '../../rubric/model/places';
import { type Program, programOf, scriptAt } from '../../rubric/model/shipped-scripts';
import { type ScriptStep, scriptStepsOf } from '../../rubric/model/steps';
import { redactSecrets } from '../../rubric/safety/secrets';
import type { Flag, Script } from '../../rubric/scripts/script';
import type { Span } from '../../rubric/span';
import { t } from '../../workspace/locale';
import { touches } from '../checked-skill';
import type { OpenPage } from '../open-files';
import { locationOf } from '../other-files';

const MAX_ROWS = 20;
const MAX_COLUMNS = 120;

/** A command under the cursor that runs one of the skill's scripts. */
interface ScriptCommand {
  step: ScriptStep;
  program: Program;
  /** The file that declares its flags. */
  reader: Script;
}

function commandAt({ skill, path }: OpenPage, offset: number): ScriptCommand | undefined {
  const { files } = skill.snapshot;
  const step = scriptStepsOf(skill.parsed).findLast((each) => each.file.path === path && touches(each, offset));
  const script = step && scriptAt(files, step.script);
  const program = script && programOf(files, script);
  const reader = program && argumentReader(program);
  return reader && { step, program, reader };
}

/** The flag or subcommand under the cursor, as the script declares it. */
function argumentAt({ step, reader }: ScriptCommand, offset: number): { word: Span; declared: Flag } | undefined {
  const word = [...flagsPassed(step), ...step.targetArgs].find((each) => touches(each, offset));
  const declared = [...flagsOpenTo(step, reader), ...reader.subcommands].find(({ name }) => name === word?.value);
  return word && declared && { word, declared };
}

function listing(title: string, rows: [string, string | undefined][]): string[] {
  const shown = [...new Map(rows.map((row) => [row.join(), row])).values()];
  const width = Math.max(0, ...shown.slice(0, MAX_ROWS).map(([name]) => name.length));
  const lines = shown
    .slice(0, MAX_ROWS)
    .map(([name, about = '']) => `  ${name.padEnd(width)}  ${about}`.slice(0, MAX_COLUMNS).trimEnd());
  return rows.length === 0 ? [] : [[title, ...lines, ...(shown.length > MAX_ROWS ? ['  …'] : [])].join('\n')];
}

/** Spellings that share their help, such as `-o` and `--out`, share a row. */
function flagRows(flags: Flag[]): [string, string | undefined][] {
  return groupedBy(flags, ({ help, name }) => help ?? name).map((spellings) => [
    [...new Set(spellings.map(({ name }) => name))].join(', '),
    spellings[0].help,
  ]);
}

/** What a script takes and how it fails or, on one of its flags, that flag's help. It is the script's own text. */
export function describeCommand(page: OpenPage, offset: number): { span: Span; quoted: string } | undefined {
  const command = commandAt(page, offset);
  if (!command) return undefined;
  const { step, program, reader } = command;
  const argument = argumentAt(command, offset);
  if (argument?.declared.help) {
    return {
      span: argument.word,
      quoted: redactSecrets(`${argument.declared.name}  ${argument.declared.help}`, '***'),
    };
  }
  const exits = program.modules
    .filter((script) => script.path === step.script || script === reader)
    .flatMap((script) => script.exits);
  const parts = [
    ...listing(
      t('Subcommands', '子命令'),
      reader.subcommands.map(({ name, help }) => [name, help]),
    ),
    ...listing(t('Flags', '选项'), flagRows(flagsOpenTo(step, reader))),
    ...listing(
      t('Exits', '退出码'),
      exits.map(({ code, message }) => [String(code ?? '?'), message]),
    ),
  ];
  return parts.length > 0
    ? { span: step, quoted: redactSecrets([step.script, ...parts].join('\n\n'), '***') }
    : undefined;
}

export function argumentDefinition(page: OpenPage, offset: number): Location | undefined {
  const command = commandAt(page, offset);
  const declared = command && argumentAt(command, offset)?.declared;
  return declared && locationOf(page.skill, { path: command.reader.path, start: declared.start, end: declared.end });
}

/** The flags that the command has not yet passed or, in the first place, the subcommands. */
export function argumentCompletions(page: OpenPage, offset: number): CompletionItem[] | undefined {
  const command = commandAt(page, offset);
  const word = command?.step.targetArgs.find((each) => touches(each, offset));
  if (!command || !word) return undefined;
  const { step, reader } = command;
  const isFlag = /^-[\w-]*$/.test(word.value);
  const wantsSubcommand = word === step.targetArgs[0] && reader.subcommands.length > 0 && /^[\w-]+$/.test(word.value);
  if (!isFlag && (!wantsSubcommand || subcommandPassed(step, reader))) return undefined;
  const passed = flagsPassed(step).filter(({ start }) => start !== word.start);
  const offered = isFlag ? flagsOpenTo(step, reader) : reader.subcommands;
  const left = offered.filter(({ name }) => !passed.some(({ value }) => value === name));
  return groupedBy(left, ({ name }) => name).map(([{ name, help }]) => ({
    label: name,
    kind: isFlag ? CompletionItemKind.Property : CompletionItemKind.Method,
    detail: help,
    textEdit: { range: page.rangeOf(word), newText: name },
  }));
}
