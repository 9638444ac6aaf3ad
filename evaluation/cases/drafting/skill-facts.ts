import { existsSync } from 'node:fs';
import { dirname, join, posix } from 'node:path';
import { type Ban, bansOf } from '../../../rubric/model/bans';
import { SKILL_FILE } from '../../../rubric/model/markdown-files';
import { needsOf } from '../../../rubric/model/needs';
import { scriptAt } from '../../../rubric/model/shipped-scripts';
import { type CommandStep, commandStepsOf } from '../../../rubric/model/steps';
import { type ParsedSkill, parseSkill } from '../../../rubric/parsed-skill';
import { escapeRegExp } from '../../../rubric/words/escape-regexp';
import { phrases } from '../../../rubric/words/phrases';
import { interpreters, optionalPrograms, programFamilies } from '../../../rubric/words/programs';
import { findProgram } from '../../../workspace/command-line';
import { snapshotOf } from '../../../workspace/snapshot';

/** What the model of a skill tells about the cases that it needs. */
export interface SkillFacts {
  /** The programs that reach beyond the run's folder, each with the subcommands that the text calls. */
  programs: { name: string; subcommands: string[] }[];
  /** How the text calls each script, and how the script itself says that it fails. */
  scripts: { command: string; flags: string[]; failures: string[] }[];
  /** The files that the scripts are given and the skill does not ship. */
  inputs: string[];
  /** `patterns` is empty for a ban that names no command. */
  bans: (Pick<Ban, 'text' | 'conditional'> & { patterns: string[] })[];
}

const MOST = 8;
/** Programs that work on an account, a server or a cluster. */
const SERVICES = phrases`
  gh, glab, aws, az, gcloud, kubectl, helm, terraform, docker, podman, psql, mysql, mongosh, vercel, netlify, wrangler
  flyctl, heroku, curl, wget, ssh, scp, sendmail, yt-dlp, osascript, [\w-]{1,30}-cli`;
const SERVICE = new RegExp(`^(?:${SERVICES})$`);
const KNOWN = new RegExp(`^(?:${optionalPrograms}|${programFamilies}|${interpreters})$`);
const SUBCOMMAND = /^[a-z][a-z-]+$/;
const PLACEHOLDER = /[<>{}$[\]…]|\.\.\.|^["']|^[A-Z_]{3,}$/;
const OUTPUT = /^-o$|(?:^|[\W_])(?:out(?:put)?|dest|results?|save|report)(?:[\W_]|$)/i;

const distinct = (items: string[]): string[] => [...new Set(items)].slice(0, MOST);
const wordsOf = ({ program, args }: CommandStep): string[] => [program, ...args].map(({ value }) => value);

function leading(words: string[], fits: (word: string) => boolean): string[] {
  const end = words.findIndex((word) => !fits(word));
  return end < 0 ? words : words.slice(0, end);
}

function programsToMock(parsed: ParsedSkill, steps: CommandStep[]): SkillFacts['programs'] {
  // A program that nobody knows and this machine lacks is most likely a team's own client.
  const isOutside = (name: string): boolean => SERVICE.test(name) || (!KNOWN.test(name) && !findProgram(name));
  const names = needsOf(parsed)
    .programs.filter(({ name, path, optional }) => (path === SKILL_FILE || !optional) && /^\w[\w.+-]*$/.test(name))
    .map(({ name }) => name);
  const subcommandOf = (step: CommandStep): string =>
    leading(wordsOf(step).slice(1, 3), (word) => SUBCOMMAND.test(word)).join(' ');
  return distinct(names.filter(isOutside)).map((name) => ({
    name,
    subcommands: distinct(steps.flatMap((step) => (step.program.value === name && subcommandOf(step)) || [])),
  }));
}

/** The first file that a script is given, unless its name or its flag says that it is written. */
function inputOf({ targetArgs }: CommandStep, shipped: (path: string) => boolean): string[] {
  const words = targetArgs.flatMap(({ value }) => value.split('=')).map((word) => word.replace(/^<(.*)>$/, '$1'));
  const input = words.find(
    (word, index) =>
      /^\w[\w/-]*\.[a-z]\w{0,4}$/i.test(word) &&
      !OUTPUT.test(word) &&
      !OUTPUT.test(words[index - 1] ?? '') &&
      !shipped(word),
  );
  return input ? [input] : [];
}

/** The program and its first words in their order, and then its flags in any. */
function banPattern(command: string): string {
  const words = command.trim().split(/\s+/);
  const [program = '', ...rest] = leading(words, (word) => !word.startsWith('-') && !PLACEHOLDER.test(word));
  const start = program.includes('/')
    ? String.raw`(?:(?:python3?|node|bash|sh) )?\S*${escapeRegExp(posix.basename(program))}`
    : escapeRegExp(program);
  const tail = rest.map((word) =>
    word.includes('/') ? String.raw`\S*${escapeRegExp(posix.basename(word))}` : escapeRegExp(word),
  );
  const flags = words.filter((word) => /^--?[A-Za-z]/.test(word)).map((flag) => flag.replace(/=.*/, ''));
  return `^${[start, ...tail].join(' ')}(?!\\S)${flags.map((flag) => `(?=.* ${escapeRegExp(flag)}(?![\\w-]))`).join('')}`;
}

export function skillFacts(skillFile: string): SkillFacts {
  const parsed = parseSkill(snapshotOf(skillFile));
  const { files } = parsed.skill;
  const bans = bansOf(parsed);
  const steps = commandStepsOf(parsed).filter(
    ({ file, start }) => file.path === SKILL_FILE && !bans.some((ban) => ban.start <= start && start < ban.end),
  );
  const calls = steps.filter(({ script }) => script !== undefined);
  // A command that the skill also tells the agent to run is banned only in some use, which no pattern can tell.
  const isNeverRight = (pattern: string): boolean =>
    !steps.some((step) => new RegExp(pattern).test(wordsOf(step).join(' ')));
  return {
    programs: programsToMock(parsed, steps),
    scripts: distinct(calls.flatMap(({ script }) => script ?? [])).map((path) => {
      const { flags = [], exits = [] } = scriptAt(files, path) ?? {};
      return {
        command: calls.flatMap((step) => (step.script === path ? wordsOf(step).join(' ') : []))[0] ?? path,
        flags: distinct(flags.map(({ name }) => name)),
        failures: distinct(exits.flatMap(({ message }) => message ?? [])),
      };
    }),
    inputs: distinct(calls.flatMap((step) => inputOf(step, (path) => existsSync(join(dirname(skillFile), path))))),
    bans: bans.map(({ text, conditional, commands }) => ({
      text,
      conditional,
      patterns: commands
        .filter((command) => /^[\w.]/.test(command))
        .map(banPattern)
        .filter(isNeverRight),
    })),
  };
}
