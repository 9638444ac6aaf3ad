import type { SyntaxNode } from '@lezer/common';
import { EXIT_NODES, exitsIn } from './exits';
import { flagLiterals } from './flag-literals';
import { type ArgumentStyle, asMessage, type Flag, type ScriptFacts, type Use, VARIABLE_NAME } from './script';
import { javascriptSyntaxError } from './syntax-errors';
import { type Call, childrenOf, enclosing, Source, spanOf } from './syntax-nodes';

const NODES = ['ImportDeclaration', 'ExportDeclaration', 'DynamicImport', 'MemberExpression', ...EXIT_NODES];
const GUARD = /^(?:IfStatement|TryStatement|ConditionalExpression)$/;
const STARTS_PROGRAM = /^(?:(?:child_process|cp)\.)?(?:(?:spawn|exec|execFile)Sync|spawn|execFile)$/;
const ARGUMENTS = /\b(?:process|Bun)\.argv\b|\bDeno\.args\b|\bparseArgs\(|['"](?:commander|yargs|meow|cac)\b/;
/** All the arguments, or what is left of them, spread into another command's. */
const PASSES_ON =
  /\.\.\.(?:process\.argv|\w*(?:args|argv|rest|passthrough)\b)|allowUnknownOption|(?:spawn|execFile)\w*\(.*\barg[sv]\b/i;

function importsIn(source: Source): Use[] {
  const declared = source
    .all('ImportDeclaration', 'ExportDeclaration')
    .filter((node) => node.getChild('type') === null)
    .flatMap((node) => source.literal(node.getChild('String')) ?? [])
    .map((name) => ({ ...name, optional: false }));
  const required = source.calls.filter(({ callee }) => callee === 'require').map(({ positional }) => positional[0]);
  const loaded = [...required, ...source.all('DynamicImport').map((node) => node.getChild('String'))].flatMap(
    (node) => {
      const name = source.literal(node);
      return node && name ? [{ ...name, optional: enclosing(node, /^(?:Block|ArrowFunction)$/) !== undefined }] : [];
    },
  );
  return [...declared, ...loaded];
}

/** An unset variable is `undefined` and stops nothing by itself, so each is optional. */
function variablesIn(source: Source): Use[] {
  return source
    .all('MemberExpression')
    .filter((node) => node.to - node.from < 100 && /^(?:process|Bun)\.env$/.test(source.textOf(node.firstChild)))
    .map((node) => ({ name: /(\w+)\W*$/.exec(source.textOf(node))?.[1] ?? '', ...spanOf(node), optional: true }))
    .filter(({ name }) => VARIABLE_NAME.test(name));
}

function programsIn(source: Source): Use[] {
  return source.calls.flatMap(({ callee, node, positional: [command] }) => {
    const words = STARTS_PROGRAM.test(callee) && command?.name.endsWith('String') && source.wording(command);
    const name = words && /^[a-z][\w.+-]*(?= |$)/.exec(words)?.[0];
    return name ? [{ name, ...spanOf(node), optional: enclosing(node, GUARD) !== undefined }] : [];
  });
}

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

function styleOf(text: string): ArgumentStyle {
  if (!ARGUMENTS.test(text)) return 'unread';
  return PASSES_ON.test(text) && /child_process|execa|Bun\.spawn|Deno\.Command|allowUnknown/.test(text)
    ? 'passed-on'
    : 'by-hand';
}

export function readJavaScript(text: string, dialect: 'ts' | 'jsx'): ScriptFacts {
  // Building the parser's tables takes time that a skill with no scripts should not pay.
  const { parser }: typeof import('@lezer/javascript') = require('@lezer/javascript');
  const source = new Source(text, parser.configure({ dialect }).parse(text), NODES);
  const declared = source.calls.flatMap((call) => declaredBy(source, call));
  return {
    argumentStyle: styleOf(text),
    flags: declared.length > 0 ? declared : flagLiterals(source),
    subcommands: [],
    variables: variablesIn(source),
    imports: importsIn(source),
    programs: programsIn(source),
    exits: exitsIn(source),
    syntaxError: javascriptSyntaxError(source),
  };
}
