import { once } from '../instructions/once';
import { nearest } from '../nearest';
import { FLAG, type Flag, type Named, type Script, type Subcommand } from '../scripts/script';
import type { Word } from './command-line';
import type { Program } from './shipped-scripts';
import type { ScriptStep } from './steps';

/** Signs that a script works out its flags from bare names, so that `--dry-run` may stand in it as `dryRun`. */
const BUILDS_FLAGS =
  /["'`]--(?:\$?\{|%s|["'`] ?\+)|\^--|(?<!argv)\.(?:slice|substring|substr)\(2[,)]|\[2:\]\.|(?<!argv)\[2:\]|lstrip\(["']-|#--|\b(?:typer|getopt|yargs|minimist|mri|meow|cyclopts)\b|\bparseArgs\(\s*[{)]|util\.parseArgs/;
/** A flag with a part that is filled in, as in `f"--{kind}-file"`. */
const FLAG_TEMPLATE = /(?<=["'`])--(?:[\w-]+\$?\{[^{}\n]*\}[\w-]*|\$?\{[^{}\n]*\}[\w-]+)/g;
const COMMENT_LINE = /^[ \t]*(?:#|\/\/|\/?\* ).*/gm;
const PROSE = /"{3}[\s\S]*?"{3}|(?<![\w"'])(["'])[A-Z][a-z]* [^"'\n]*\1/g;
/** The flags that libraries add unasked. */
const IMPLIED: [flag: RegExp, sign: RegExp][] = [
  [/^--version$/, /version_option|\.version\(|['"](?:yargs|meow)\b/],
  [/^--yes$/, /confirmation_option/],
  [/^--password$/, /password_option/],
  [/^--(?:install|show)-completion$/, /\btyper\b/],
];

/** A flag that only a comment names is one that the script has lost. */
const codeOf = once(({ text }: Script): string => text.replace(COMMENT_LINE, ''));

/** How surely a program's arguments are known: all of them, only that it takes none that it never names, or not at all. */
export const certaintyOf = once(({ modules, packages, hasUnreadParts }: Program): 'whole' | 'by-name' | 'unknown' => {
  const [entry] = modules;
  const styles = new Set(modules.map(({ argumentStyle }) => argumentStyle));
  const holds = (words: string): boolean => modules.some(({ text }) => text.includes(words));
  if (entry?.language === 'shell' && entry.argumentStyle === 'declared') return 'by-name';
  if (!entry || hasUnreadParts || entry.argumentStyle === 'passed-on') return 'unknown';
  if ((entry.argumentStyle === 'unread' || entry.language === 'shell') && styles.has('passed-on')) return 'unknown';
  // A package may read the arguments itself.
  if (styles.size === 1 && styles.has('unread')) return packages.length > 0 ? 'unknown' : 'by-name';
  const takers = modules.flatMap(({ parserGivenTo = [] }) => parserGivenTo);
  if (['ArgumentParser', 'add_argument'].some(holds) && !takers.every((name) => holds(`def ${name}(`)))
    return 'unknown';
  if (entry.language !== 'python' || !styles.has('declared')) return 'by-name';
  if (!['ArgumentParser', 'OptionParser', 'click'].some(holds)) return 'unknown';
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

/** The index of the first argument that is neither a flag nor known to be one's value, or -1. */
export function firstOperandAt({ targetArgs }: ScriptStep, { modules }: Program): number {
  const isValue = (at: number): boolean =>
    modules.some(({ flags }) => flags.some(({ name, takesValue }) => takesValue && name === targetArgs[at - 1]?.value));
  return targetArgs.findIndex(({ value }, at) => !value.startsWith('-') && !isValue(at));
}

/** Where argparse keeps the rest for another program, the script's own arguments end at the first operand. */
export function ownPartOf(step: ScriptStep, program: Program): ScriptStep {
  const end = program.modules.some(({ text }) => text.includes('REMAINDER')) ? firstOperandAt(step, program) : -1;
  return end < 0 ? step : { ...step, targetArgs: step.targetArgs.slice(0, end) };
}

export function subcommandPassed({ targetArgs }: ScriptStep, { subcommands }: Script): Subcommand | undefined {
  return targetArgs.flatMap(({ value }) => subcommands.find(({ name }) => name === value) ?? [])[0];
}

/** A script's flags, without those of subcommands that this command does not name. */
export function flagsOpenTo(step: ScriptStep, script: Script): Flag[] {
  if (!subcommandPassed(step, script)) return script.flags;
  return script.flags.filter(({ under }) => !under || step.targetArgs.some(({ value }) => under.includes(value)));
}

function isNamed(flag: string, { modules, packages }: Program): boolean {
  const flags = modules.flatMap((script) => script.flags.map(({ name }) => name));
  if (flags.includes(flag)) return true;
  const code = modules.map(codeOf).join('\n');
  if (!flag.startsWith('--')) {
    // One dash may be followed by a value or by more letters, so only a lone letter among a shell script's own is checked.
    const isChecked =
      flag.length === 2 && modules.every(({ language }) => language === 'shell') && !/\bgetopt\b/.test(code);
    return !isChecked || !flags.some((name) => name.length === 2) || code.includes(`${flag})`);
  }
  const name = flag.replace(/^--(?:no-)?/, '');
  const fits = (template: string): boolean => new RegExp(`^${template.replace(/\$?\{.*\}/, '.+')}$`).test(flag);
  if (new RegExp(`--(?:no-)?${name}(?![\\w-])`, 'i').test(code)) return true;
  if (code.match(FLAG_TEMPLATE)?.some(fits)) return true;
  if (IMPLIED.some(([implied, sign]) => implied.test(flag) && sign.test(code))) return true;
  // Where the script spells no flag, a package may read them.
  if (!BUILDS_FLAGS.test(code) && (flags.length > 0 || packages.length === 0)) return false;
  return new RegExp(`(?<![a-z\\d])${name.replace(/[-_]/g, '[-_]?')}(?![a-z\\d])`, 'i').test(code.replace(PROSE, ''));
}

/** Whether a word may be a subcommand: one that is declared or, where not all are, a name or a string of the script. */
export function mayDispatch(program: Program, word: string): boolean {
  const { modules } = program;
  if (word === 'help' && certaintyOf(program) !== 'whole') return true;
  if (modules.some(({ subcommands }) => subcommands.some(({ name }) => name === word))) return true;
  if (certaintyOf(program) === 'whole') return false;
  const name = word.replaceAll('-', '[-_]');
  const naming = new RegExp(`["'\`|]${name}["'\`|]|(?:def|function) (?:\\w+_)?${name}\\b|(?<![\\w-])${name} ?[:|)]`);
  return modules.some((script) => naming.test(codeOf(script)));
}

/** False only where the program is known not to take the flag. With no command, any subcommand's flag counts. */
export function mayTake(program: Program, flag: string, step?: ScriptStep): boolean {
  const certainty = certaintyOf(program);
  if (certainty === 'unknown' || flag === '--help' || flag === '-h') return true;
  if (certainty === 'by-name') return isNamed(flag, program);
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
