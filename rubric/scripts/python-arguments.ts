import type { SyntaxNode } from '@lezer/common';
import { flagLiterals, subcommandLiterals } from './compared-words';
import { type Arguments, asMessage, FLAG, type Flag, type Subcommand } from './script';
import { type Call, enclosing, type Source, spanOf } from './syntax-nodes';

/** Libraries and calls that take flags which the file does not spell out. */
const TAKES_ANY =
  /\bparse_known_(?:intermixed_)?args\b|ignore_unknown_options|allow_extra_args|fromfile_prefix_chars|prefix_chars|HfArgumentParser|\b(?:unittest|pytest)\.main\(|^\s*(?:import|from) (?:fire|hydra|absl|tyro|jsonargparse|simple_parsing|draccus|omegaconf|streamlit|runpy)\b/m;
const NAMES_FLAGS_ITSELF = /^\s*(?:import|from) (?:typer|docopt|getopt|cyclopts)\b/m;
const ALL_ARGUMENTS = /\bargv\[\d:\]|[*+=] ?(?:sys\.)?argv\b(?![[.])|main\((?:sys\.)?argv\)/;
const STARTS_PROGRAMS = /\bsubprocess\.|\bos\.(?:exec|system|spawn)/;
const LOADS_DATA = /\b(?:json|yaml|toml|tomllib)\.\w*load/;
/** With these, a group has subcommands that no decorator shows. */
const OPEN_GROUP = /\badd_(?:command|typer)\(|\bcls ?=|\.command\([^)]*\)\(/;
const DECLARES = /^(?:add_argument|add_option|option)$/;

function assignedName(source: Source, { node }: Call): string {
  return node.parent?.name === 'AssignStatement' ? source.textOf(node.parent.firstChild) : '';
}

const receiverOf = ({ callee, method }: Call): string => callee.slice(0, -method.length - 1);
const helpOf = (source: Source, { keywords }: Call): string | undefined =>
  asMessage(source.wording(keywords.get('help')));

function namesOfSubcommand(source: Source, call: Call): Subcommand[] | undefined {
  const first = source.literal(call.positional[0]);
  const aliases = call.keywords.has('aliases') ? source.literals(call.keywords.get('aliases')) : [];
  return first && aliases && [first, ...aliases].map((name) => ({ ...name, help: helpOf(source, call) }));
}

/** For each call on a subcommand's own parser, that subcommand. Only a variable set in the same block is followed. */
function ownersOf(source: Source): Map<Call, string[]> {
  const owners = new Map<Call, string[]>();
  const parsers = new Map<string, { names: string[]; block: SyntaxNode | undefined }>();
  for (const call of source.calls) {
    if (!call.method.startsWith('add_') && call.method !== 'ArgumentParser') continue;
    const block = enclosing(call.node, /^(?:Body|Script)$/);
    const parser = parsers.get(receiverOf(call));
    const inherited = parser && parser.block?.from === block?.from ? parser.names : undefined;
    const names = call.method === 'add_parser' ? namesOfSubcommand(source, call)?.map(({ name }) => name) : inherited;
    if (inherited) owners.set(call, inherited);
    if (names) parsers.set(assignedName(source, call), { names, block });
    else parsers.delete(assignedName(source, call));
  }
  return owners;
}

function flagsOf(source: Source, call: Call, under: string[] | undefined): Flag[] {
  const negatable = source.textOf(call.keywords.get('action')).endsWith('BooleanOptionalAction');
  const takesValue =
    !call.keywords.has('nargs') && /^(?:["'](?:append|store)["'])?$/.test(source.textOf(call.keywords.get('action')));
  return call.positional.flatMap((argument) => {
    const literal = source.literal(argument);
    // click writes a pair as `--shout/--no-shout`.
    const names = literal?.name.split(/ ?\/ ?/).filter((name) => FLAG.test(name)) ?? [];
    const all = negatable ? names.flatMap((name) => [name, name.replace(/^--/, '--no-')]) : names;
    return literal ? all.map((name) => ({ ...literal, name, help: helpOf(source, call), under, takesValue })) : [];
  });
}

function subcommandsOf(source: Source, owners: Map<Call, string[]>): Subcommand[] {
  const first = source.calls.find(
    (call) =>
      call.method === 'add_subparsers' ||
      (call.method === 'add_argument' &&
        !owners.has(call) &&
        /^\w/.test(source.literal(call.positional[0])?.name ?? '')),
  );
  if (!first) return [];
  if (first.method === 'add_argument') return source.literals(first.keywords.get('choices')) ?? [];
  const named = source.calls
    .filter(({ method }) => method === 'add_parser')
    .map((call) => namesOfSubcommand(source, call));
  return named.every((names) => names !== undefined) ? named.flat() : [];
}

/** The subcommands of click or typer, by where the function of each starts. */
function decoratedSubcommands(source: Source): Map<number | undefined, Subcommand[]> {
  const decorators = source.calls.filter(
    ({ node, callee }) => node.name === 'Decorator' && /^(?!click\.)\w+\.(?:command|group)$/.test(callee),
  );
  const named = decorators.map((call): [number | undefined, Subcommand[]] => {
    const given = call.positional[0] ?? call.keywords.get('name');
    const own = call.node.parent?.getChild('FunctionDefinition')?.getChild('VariableName');
    const dashed = source.textOf(own).toLowerCase().replaceAll('_', '-');
    // Since 8.2, click drops these endings.
    const spellings = [...new Set([dashed, dashed.replace(/-(?:command|cmd|group|grp)$/, '')])];
    const names = given
      ? [source.literal(given) ?? []].flat()
      : spellings.map((name) => ({ name, ...spanOf(own ?? call.node) }));
    return [call.node.parent?.from, names];
  });
  // typer runs a lone command without its name.
  const isLone = named.length === 1 && source.text.includes('Typer(');
  return new Map(isLone || OPEN_GROUP.test(source.text) || named.some(([, names]) => names.length === 0) ? [] : named);
}

export function parserTakers(source: Source): string[] {
  // Elsewhere, a parser is one of XML or the like.
  if (!/argparse|add_argument|parse_args/.test(source.text)) return [];
  const isParser = (node: SyntaxNode): boolean =>
    node.name === 'VariableName' && /parsers?$|^ap$/.test(source.textOf(node));
  return source.calls
    .filter(
      ({ method, positional, keywords }) =>
        /^(?!isinstance$|print$)[a-z_]/.test(method) && [...positional, ...keywords.values()].some(isParser),
    )
    .map(({ method }) => method);
}

export function pythonArguments(source: Source): Arguments {
  const { text } = source;
  const owners = ownersOf(source);
  const declarations = source.calls.filter(
    ({ method, node }) => DECLARES.test(method) && (method !== 'option' || node.name === 'Decorator'),
  );
  const decorated = decoratedSubcommands(source);
  const ownerOf = (call: Call): string[] | undefined =>
    owners.get(call) ?? decorated.get(call.node.parent?.from)?.map(({ name }) => name);
  const flags = [...declarations, ...source.calls.filter(({ callee }) => callee === 'typer.Option')].flatMap((call) =>
    flagsOf(source, call, ownerOf(call)),
  );
  const hasParser = declarations.length > 0 || /\bArgumentParser\(|^\s*(?:import|from) click\b/m.test(text);
  if (TAKES_ANY.test(text)) return { argumentStyle: 'passed-on', flags, subcommands: [] };
  if (NAMES_FLAGS_ITSELF.test(text))
    return { argumentStyle: 'by-hand', flags, subcommands: [...decorated.values()].flat() };
  if (!hasParser) {
    if (!/\bargv\b/.test(text)) return { argumentStyle: 'unread', flags: [], subcommands: [] };
    const passesOn = ALL_ARGUMENTS.test(text) && STARTS_PROGRAMS.test(text);
    const subcommands = passesOn ? [] : subcommandLiterals(source);
    return { argumentStyle: passesOn ? 'passed-on' : 'by-hand', flags: flagLiterals(source), subcommands };
  }
  const isSpeltOut = declarations.every(({ positional }) => positional.every((node) => source.literal(node)));
  // Flags that the file spells nowhere may come from a file of data.
  if (!isSpeltOut && LOADS_DATA.test(text) && flagLiterals(source).length <= flags.length)
    return { argumentStyle: 'passed-on', flags, subcommands: [] };
  // Flags that are made in a loop are named elsewhere in the file, as are those that are picked out before parsing.
  const isWhole =
    isSpeltOut &&
    !source.firstError &&
    !/ in (?:sys\.)?argv\b|\bargv\[\d\]|@click\.\w+_option|add_argument\b(?![(_])/.test(text);
  const subcommands =
    source.firstError || /\bargv\[1\]|argv\.insert/.test(text)
      ? []
      : [...subcommandsOf(source, owners), ...[...decorated.values()].flat()];
  return { argumentStyle: isWhole ? 'declared' : 'by-hand', flags, subcommands };
}
