import type { Span } from '../span';

export type ScriptLanguage = 'python' | 'javascript' | 'typescript' | 'shell';

/** A name, and where it stands in the script. */
export interface Named extends Span {
  name: string;
}

/** One spelling of an option, with its dashes. */
export interface Flag extends Named {
  help?: string;
  /** The subcommand that alone takes it, under each of its names. */
  under?: string[];
  /** It is known to take the next word as its value. */
  takesValue?: boolean;
}

export interface Subcommand extends Named {
  help?: string;
}

/** A variable, module or program that the script takes from its surroundings. */
export interface Use extends Named {
  /** The script looks for it first, has a default for it, or reaches it only on some paths. */
  optional: boolean;
}

/** A way out of the script that tells of a failure. */
export interface Exit extends Span {
  /** Absent where it is worked out at run time. */
  code?: number;
  /** What it prints first, with `…` for each part that is filled in at run time. */
  message?: string;
}

/**
 * How a script takes its arguments.
 * - `declared`: through a parser, or a loop that refuses any other, all of whose flags are in `flags`.
 * - `by-hand`: in some other way, so `flags` may lack some, but it cannot take one that its text never names.
 * - `passed-on`: it hands them to something that cannot be read.
 * - `unread`: it never looks at them.
 */
export type ArgumentStyle = 'declared' | 'by-hand' | 'passed-on' | 'unread';

/** What one file's text shows. Spans index that text. */
export interface ScriptFacts {
  argumentStyle: ArgumentStyle;
  flags: Flag[];
  /** Empty unless the first argument that is no flag must be one of them. */
  subcommands: Subcommand[];
  /** The functions that are given its argument parser, and so may add flags to it. */
  parserGivenTo?: string[];
  variables: Use[];
  /** As written: `a.b` or `.sibling` in Python, a specifier in JavaScript, a sourced path in shell. */
  imports: Use[];
  programs: Use[];
  exits: Exit[];
  /** Only where the interpreter is sure to refuse the file. */
  syntaxError?: Span;
}

export type Arguments = Pick<ScriptFacts, 'argumentStyle' | 'flags' | 'subcommands'>;

export interface Script extends ScriptFacts {
  /** From the skill's folder. */
  path: string;
  language: ScriptLanguage;
  text: string;
}

export function noFacts(): ScriptFacts {
  return { argumentStyle: 'unread', flags: [], subcommands: [], variables: [], imports: [], programs: [], exits: [] };
}

/** What starts a script of each language. */
export const INTERPRETERS: Record<ScriptLanguage, string> = {
  python: 'python3',
  javascript: 'node',
  typescript: 'npx tsx',
  shell: 'bash',
};

export const FLAG = /^--?[A-Za-z][\w-]*$/;
export const VARIABLE_NAME = /^[A-Z][A-Z\d_]+$/;

const MAX_MESSAGE = 200;

/** A script's message on one line. `undefined` where no words are left. */
export function asMessage(text: string | undefined): string | undefined {
  const line = text?.slice(0, MAX_MESSAGE).replace(/\\(?:033|e|x1b)\[[\d;]*m/g, '');
  const message = line
    ?.replace(/\\[nt]|\s/g, ' ')
    .replace(/ +/g, ' ')
    .replace(/…+/g, '…')
    .trim();
  return message && /\p{L}/u.test(message) ? message : undefined;
}
