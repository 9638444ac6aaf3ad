import { once } from '../instructions/once';
import { FLAG, type Flag, type Script, type Subcommand } from '../scripts/script';
import type { Word } from './command-line';
import type { Program } from './shipped-scripts';
import type { ScriptStep } from './steps';

/** Signs that a script works out its flags from bare names, so that `--dry-run` may stand in it as `dryRun`. */
const BUILDS_FLAGS =
  /["'`]--(?:\$?\{|%s|["'`] ?\+)|\^--|(?<!argv)\.(?:slice|substring|substr)\(2[,)]|\[2:\]\.|(?<!argv)\[2:\]|lstrip\(["']-|#--|\b(?:typer|getopt|yargs|minimist|mri|meow|cyclopts)\b|node:util|['"]util['"]/;

/** How surely a program's arguments are known: all of them, only that it takes none that it never names, or not at all. */
export const certaintyOf = once(({ modules, packages, hasUnreadParts }: Program): 'whole' | 'by-name' | 'unknown' => {
  const [entry] = modules;
  const styles = new Set(modules.map(({ argumentStyle }) => argumentStyle));
  const holds = (words: string): boolean => modules.some(({ text }) => text.includes(words));
  if (!entry || hasUnreadParts) return 'unknown';
  if (entry.argumentStyle === 'passed-on' || (entry.argumentStyle === 'unread' && styles.has('passed-on')))
    return 'unknown';
  // A package may read the arguments itself.
  if (styles.size === 1 && styles.has('unread')) return packages.length > 0 ? 'unknown' : 'by-name';
  if (entry.language !== 'python' || !styles.has('declared')) return 'by-name';
  const takers = modules.flatMap(({ parserGivenTo = [] }) => parserGivenTo);
  if (!(holds('ArgumentParser') || holds('click')) || !takers.every((name) => holds(`def ${name}(`))) return 'unknown';
  const isSpeltOut = ({ argumentStyle, flags, text }: Script): boolean =>
    argumentStyle === 'declared' || (flags.length === 0 && !text.includes('add_argument'));
  return entry.argumentStyle !== 'by-hand' && modules.every(isSpeltOut) ? 'whole' : 'by-name';
});

/** The file that reads the arguments: the script itself, or the module that it leaves them to. */
export function argumentReader({ modules }: Program): Script | undefined {
  return modules.find(({ flags, subcommands }) => flags.length + subcommands.length > 0) ?? modules[0];
}

/** The flags that a command passes, each without any `=value`. */
export function flagsPassed({ targetArgs }: ScriptStep): Word[] {
  const end = targetArgs.findIndex(({ value }) => value === '--');
  return targetArgs.slice(0, end < 0 ? undefined : end).flatMap(({ start, end, value }) => {
    const [name = ''] = value.split('=', 1);
    const isQuoted = end - start !== value.length && !value.includes('=');
    return FLAG.test(name) && !isQuoted ? [{ start, end: start + name.length, value: name }] : [];
  });
}

export function subcommandPassed({ targetArgs }: ScriptStep, { subcommands }: Script): Subcommand | undefined {
  return targetArgs.flatMap(({ value }) => subcommands.find(({ name }) => name === value) ?? [])[0];
}

/** A script's flags, without those of subcommands that this command does not name. */
export function flagsOpenTo(step: ScriptStep, script: Script): Flag[] {
  if (!subcommandPassed(step, script)) return script.flags;
  return script.flags.filter(({ under }) => !under || step.targetArgs.some(({ value }) => under.includes(value)));
}

function isNamed(flag: string, { modules }: Program): boolean {
  if (modules.some(({ flags }) => flags.some((known) => known.name === flag))) return true;
  const name = flag.replace(/^--(?:no-)?/, '');
  const isSpelt = modules.some(({ flags }) => flags.length > 0) && !modules.some(({ text }) => BUILDS_FLAGS.test(text));
  const pattern = isSpelt
    ? `--(?:no-)?${name}(?![\\w-])`
    : `(?<![a-z\\d])${name.replace(/[-_]/g, '[-_]?')}(?![a-z\\d])`;
  const naming = new RegExp(pattern, 'i');
  return modules.some(({ text }) => naming.test(text));
}

/** False only where the program is known not to take the flag. With no command, any subcommand's flag counts. */
export function mayTake(program: Program, flag: string, step?: ScriptStep): boolean {
  const certainty = certaintyOf(program);
  if (certainty === 'unknown' || flag === '--help' || flag === '-h') return true;
  if (certainty === 'by-name') return !flag.startsWith('--') || isNamed(flag, program);
  const names = program.modules
    .flatMap((script) => (step ? flagsOpenTo(step, script) : script.flags))
    .map(({ name }) => name);
  // One dash may be followed by a value or by more letters, and argparse takes the start of a name for the whole.
  if (names.includes(flag) || names.includes(flag.slice(0, 2))) return true;
  const abbreviates = program.modules.some(
    ({ text }) => /ArgumentParser|OptionParser/.test(text) && !/allow_abbrev ?= ?False/.test(text),
  );
  return abbreviates && names.some((name) => name.startsWith(flag));
}
