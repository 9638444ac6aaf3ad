import type { SyntaxNode } from '@lezer/common';
import { asMessage, type Exit } from './script';
import { type Call, childrenOf, enclosing, type Source, spanOf } from './syntax-nodes';

/** The nodes that `exitsIn` needs of a `Source`. */
export const EXIT_NODES = ['ReturnStatement', 'RaiseStatement', 'ThrowStatement', 'AssignmentExpression'];

const EXITS = /^(?:(?:sys|process|Deno|ctx)\.exit|os\._exit|exit|SystemExit|typer\.Exit)$/;
const USAGE_ERROR = /^(?:\w*parser|ap|p)\.error$/;
const PRINTS = /^(?:e?print\w*|write|error|log|echo|secho|critical|fatal|exception|warn(?:ing)?|\w*_?err(?:or)?)$/i;
const FUNCTION = /^(?:Function(?:Definition|Declaration|Expression)|ArrowFunction)$/;
const MAX_LINES_PRINTED = 8;

function nameOf(source: Source, definition: SyntaxNode | undefined): string {
  return source.textOf(definition?.getChild('VariableName') ?? definition?.getChild('VariableDefinition'));
}

/** A number, or a name that is given one, as a constant or as a parameter's default. */
function codeOf(source: Source, node: SyntaxNode | undefined): number | undefined {
  const written = source.textOf(node);
  if (/^\d+$/.test(written)) return Number(written);
  if (!/^\w+$/.test(written)) return undefined;
  const isConstant = written === written.toUpperCase();
  const scope = isConstant ? source.text : source.textOf(node && enclosing(node, FUNCTION)?.getChild('ParamList'));
  const digits = new RegExp(String.raw`\b${written}(?:: ?\w+)? ?= ?(\d+)\b`).exec(scope)?.[1];
  return digits === undefined ? undefined : Number(digits);
}

const statementOf = (node: SyntaxNode): SyntaxNode =>
  node.name.endsWith('Statement') ? node : (enclosing(node, /Statement$/) ?? node);

/** The first of the lines that are printed straight before a statement. */
function printedBefore(source: Source, node: SyntaxNode): string | undefined {
  let message: string | undefined;
  let statement = statementOf(node).prevSibling;
  for (let count = 0; statement && count < MAX_LINES_PRINTED; count++, statement = statement.prevSibling) {
    if (statement.name === ';') continue;
    const expression = statement.name === 'ExpressionStatement' && statement.getChild('CallExpression');
    const call = expression ? source.callAt(expression) : undefined;
    if (!call) break;
    if (PRINTS.test(call.method)) message = asMessage(source.wording(call.positional[0])) ?? message;
  }
  return message;
}

function exitBy(source: Source, { node, callee, positional, keywords }: Call): Exit {
  const argument = positional[0] ?? keywords.get('code');
  const words = asMessage(source.wording(argument));
  if (USAGE_ERROR.test(callee)) return { ...spanOf(node), code: 2, message: words };
  if (words || argument?.name.endsWith('String')) return { ...spanOf(node), code: 1, message: words };
  return { ...spanOf(node), code: argument ? codeOf(source, argument) : 0, message: printedBefore(source, node) };
}

/** The name of a function such as `die`, which always ends in this exit. */
function helperAround(source: Source, { node }: Call): string | undefined {
  const definition = statementOf(node).parent?.parent;
  const takesArguments = definition && childrenOf(definition.getChild('ParamList')).length > 0;
  const name = takesArguments && FUNCTION.test(definition.name) ? nameOf(source, definition) : '';
  return name && !/main|^(?:run|cmd|cli)/.test(name) ? name : undefined;
}

function calledExits(source: Source, call: Call): Exit[] {
  const exit = exitBy(source, call);
  const helper = helperAround(source, call);
  const uses = helper ? source.calls.filter(({ callee }) => callee === helper) : [];
  if (uses.length === 0) return [exit];
  return uses.map(({ node, positional, keywords }) => {
    const given = [...positional, ...keywords.values()];
    const code = given.map((argument) => codeOf(source, argument)).find((found) => found !== undefined);
    const message = given.map((argument) => asMessage(source.wording(argument))).findLast(Boolean);
    return { ...spanOf(node), code: code ?? exit.code, message: message ?? exit.message };
  });
}

/** `return 3` in a function whose result is the exit code, as in `sys.exit(main())`. */
function returnedExits(source: Source, exits: Call[]): Exit[] {
  const mains = exits.flatMap(({ positional: [argument] }) =>
    argument?.name === 'CallExpression' ? [source.callAt(argument).callee] : [],
  );
  if (mains.length === 0) return [];
  return source.all('ReturnStatement').flatMap((node) => {
    const name = nameOf(source, enclosing(node, FUNCTION));
    const code = mains.includes(name) || /^_?cmd_/.test(name) ? codeOf(source, childrenOf(node)[1]) : undefined;
    return code ? [{ ...spanOf(node), code, message: printedBefore(source, node) }] : [];
  });
}

function assignedExits(source: Source): Exit[] {
  return source
    .all('AssignmentExpression')
    .filter((node) => source.textOf(node.firstChild) === 'process.exitCode')
    .map((node) => ({
      ...spanOf(node),
      code: codeOf(source, childrenOf(node)[2]),
      message: printedBefore(source, node),
    }));
}

/** An error that nothing in the file can catch ends the script with 1. */
function uncaughtErrors(source: Source): Exit[] {
  const handlers = source.text.match(/^[ \t]*except\b.*|\bcatch ?[({]/gm)?.join('\n') ?? '';
  if (/catch|except ?:|\b(?:Base)?Exception\b/.test(handlers)) return [];
  return source.all('RaiseStatement', 'ThrowStatement').flatMap((node) => {
    const made = node.getChild('CallExpression') ?? node.getChild('NewExpression');
    const call = made && source.callAt(made);
    if (!call || EXITS.test(call.callee) || handlers.includes(call.method)) return [];
    const message = asMessage(source.wording(call.positional[0]));
    return message ? [{ ...spanOf(node), code: call.method === 'ArgumentTypeError' ? 2 : 1, message }] : [];
  });
}

/** The ways in which a Python or JavaScript file ends in failure. */
export function exitsIn(source: Source): Exit[] {
  const calls = source.calls.filter(({ callee }) => EXITS.test(callee) || USAGE_ERROR.test(callee));
  return [
    ...calls.flatMap((call) => calledExits(source, call)),
    ...returnedExits(source, calls),
    ...assignedExits(source),
    ...uncaughtErrors(source),
  ]
    .filter(({ code, message }) => code !== 0 && (code !== undefined || message !== undefined))
    .sort((a, b) => a.start - b.start);
}
