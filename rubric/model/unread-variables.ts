import { once } from '../instructions/once';
import { nearest } from '../nearest';
import type { ParsedSkill } from '../parsed-skill';
import type { Named, Script } from '../scripts/script';
import type { SkillFiles } from '../snapshot';
import { shellBasics } from '../words/programs';
import { likeliest } from './accepted-arguments';
import type { Word } from './command-line';
import type { MarkdownFile } from './markdown-files';
import { leadingName } from './script-notes';
import { isInAnyScript, type Program } from './shipped-scripts';
import { commandStepsIn, type ScriptStep } from './steps';

const LETTERS_A_SLIP = 7;
const SHELL_BASIC = new RegExp(`^${shellBasics}$`);
const READ_BY_THE_RUNTIME =
  /^(?:PYTHON|NODE_|UV_|PIP_|LC_|LD_|DYLD_|BASH|SSL_|GIT_|DENO_|BUN_)|^(?:PATH|HOME|LANG|TZ|TMPDIR|TERM|CI|DISPLAY|NO_COLOR)$|_PROXY$/i;

/** The variables that a step's block exports for it. They outlive the block, so the file must start no other program. */
export function exportedFor({ file, line, start }: ScriptStep, parsed: ParsedSkill): Word[] {
  if (!file.text.slice(line.place.start, start).includes('export ')) return [];
  const steps = commandStepsIn(parsed, file);
  const others = steps.filter(({ program }) => !/^(?:export|cd)$/.test(program.value));
  if (!others.every(({ script }) => script === others[0]?.script)) return [];
  return steps
    .filter((step) => step.program.value === 'export' && step.line.place === line.place && step.start < start)
    .flatMap(({ args }) => args)
    .filter(({ value }) => {
      const name = /^\w+(?==)/.exec(value)?.[0];
      return name && !new RegExp(`\\$\\{?${name}`).test(file.text) && !isInAnyScript(name, parsed.skill.files);
    });
}

/** A package or a child process may read a variable too, so there it takes a near miss to be sure. */
export function unreadVariables(assignments: Word[], { modules, packages, hasUnreadParts }: Program): Word[] {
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

const variablesNamedIn = once((file: MarkdownFile): Word[] => {
  const exported = [...file.text.matchAll(/\b(?:export|env) ([A-Z][A-Z\d_]+)(?==)/g)].map(
    ({ index, 0: { length }, 1: value = '' }) => ({ start: index + length - value.length, end: index + length, value }),
  );
  return [...exported, ...file.document().codeSpans.flatMap((span) => leadingName(span) ?? [])].filter(
    ({ value }) => !value.startsWith('-') && !READ_BY_THE_RUNTIME.test(value),
  );
});

/** The variables that the text names, where a module reads one much like it that the text never names. */
export function misnamedVariables(
  file: MarkdownFile,
  { modules }: Program,
  files: SkillFiles,
): { word: Word; reader: Script; offered: Named[] }[] {
  const named = variablesNamedIn(file);
  if (named.length === 0) return [];
  return modules.flatMap((reader) => {
    const unnamed = [...new Set(reader.variables.map(({ name }) => name))].filter((name) => !file.text.includes(name));
    return named
      .filter(({ value }) => nearest(value, unnamed, Math.floor(value.length / LETTERS_A_SLIP)) !== undefined)
      .filter(({ value }) => !new RegExp(`\\$\\{?${value}`).test(file.text) && !isInAnyScript(value, files))
      .map((word) => ({ word, reader, offered: reader.variables }));
  });
}
