import type { SyntaxNode } from '@lezer/common';
import { flagLiterals, subcommandLiterals } from './compared-words';
import { type ArgumentStyle, type Arguments, asMessage, type Flag, type Subcommand } from './script';
import { type Call, childrenOf, type Source, spanOf } from './syntax-nodes';

const LIBRARY = /['"](?:commander|yargs|meow|cac|sade)\b/;
const ARGUMENTS = /\b(?:process|Bun)\.argv\b|\bDeno\.args\b|\bparseArgs\(/;
const STARTS_PROGRAMS = /child_process|execa|Bun\.spawn|Deno\.Command/;
const SPREADS_ARGUMENTS = /\.\.\.(?:process\.argv|[\w.]*(?:args|argv|rest|passthrough)\b)/i;
/** With these, a first word that is no subcommand is taken all the same, or there are more than the file names. */
const OPEN_COMMANDS =
  /isDefault|\.(?:addCommand|commandDir)\(|['"](?:\$0|\*|command:\*)|\bprogram\s*\.(?:arguments?|action)\(/;

const keyOf = (source: Source, property: SyntaxNode): string => source.textOf(property.firstChild).replace(/["']/g, '');

/** The flags in a call to Node's `parseArgs`, or to `option` of commander or yargs. */
function declaredBy(source: Source, { method, positional: [first, second] }: Call): Flag[] {
  if (method === 'parseArgs') {
    const options = childrenOf(first).find((property) => keyOf(source, property) === 'options');
    const properties = options?.getChild('ObjectExpression')?.getChildren('Property') ?? [];
    return properties.map((property) => ({ name: `--${keyOf(source, property)}`, ...spanOf(property) }));
  }
  const literal = /^(?:option|requiredOption)$/.test(method) ? source.literal(first) : undefined;
  if (!literal) return [];
  const names = literal.name.match(/(?<![\w<[-])--?[A-Za-z][\w-]*/g) ?? [`--${literal.name}`];
  return names.map((name) => ({ ...literal, name, help: asMessage(source.wording(second)) }));
}

/** `command('sum <file>')` of commander and its like, where yargs takes a list of names too. */
function declaredSubcommands(source: Source): Subcommand[] {
  if (OPEN_COMMANDS.test(source.text)) return [];
  const named = source.calls
    .filter(({ method }) => method === 'command')
    .flatMap(({ positional: [first, second] }) =>
      (source.literals(first) ?? [source.literal(first)]).map(
        (usage) =>
          usage && { ...usage, name: usage.name.replace(/ .*/, ''), help: asMessage(source.literal(second)?.name) },
      ),
    );
  return named.every((each) => each !== undefined) && named.every(({ name }) => /^\w/.test(name)) ? named : [];
}

/** Whether all the arguments, or what is left of them, may go to another program. */
function passesOn(text: string): boolean {
  if (text.includes('allowUnknownOption')) return true;
  if (!STARTS_PROGRAMS.test(text)) return false;
  const holder = /(\w+)\]? ?= ?process\.argv\.slice\(/.exec(text)?.[1] ?? 'argv';
  // A list that the script writes out is its own, whatever it is called.
  const given = new RegExp(String.raw`\b(?:args|${holder})(?:: string\[\])? = \[`).test(text) ? '' : `|args|${holder}`;
  const handsOn = new RegExp(String.raw`\.\.\.${holder}\b|(?:spawn|exec)\w*\(.*\b(?:argv${given})\b`);
  return SPREADS_ARGUMENTS.test(text) || handsOn.test(text);
}

function styleOf(text: string): ArgumentStyle {
  if (!ARGUMENTS.test(text) && !LIBRARY.test(text)) return 'unread';
  return passesOn(text) ? 'passed-on' : 'by-hand';
}

export function javascriptArguments(source: Source): Arguments {
  const declared = source.calls.flatMap((call) => declaredBy(source, call));
  const argumentStyle = styleOf(source.text);
  const subcommands = LIBRARY.test(source.text) ? declaredSubcommands(source) : subcommandLiterals(source);
  return {
    argumentStyle,
    flags: declared.length > 0 ? declared : flagLiterals(source),
    subcommands: argumentStyle === 'by-hand' ? subcommands : [],
  };
}
