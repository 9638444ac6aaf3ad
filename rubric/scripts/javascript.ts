import { EXIT_NODES, exitsIn } from './exits';
import { javascriptArguments } from './javascript-arguments';
import { type ScriptFacts, type Use, VARIABLE_NAME } from './script';
import { javascriptSyntaxError } from './syntax-errors';
import { enclosing, Source, spanOf } from './syntax-nodes';

const NODES = ['ImportDeclaration', 'ExportDeclaration', 'DynamicImport', 'MemberExpression', ...EXIT_NODES];
const GUARD = /^(?:IfStatement|TryStatement|ConditionalExpression)$/;
const STARTS_PROGRAM = /(?:^|child_process\W*\.|^cp\.)(?:(?:spawn|exec|execFile)Sync|spawn|execFile)$/;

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

export function readJavaScript(text: string, dialect: 'ts' | 'jsx'): ScriptFacts {
  // Building the parser's tables takes time that a skill with no scripts should not pay.
  const { parser }: typeof import('@lezer/javascript') = require('@lezer/javascript');
  const source = new Source(text, parser.configure({ dialect }).parse(text), NODES);
  return {
    ...javascriptArguments(source),
    variables: variablesIn(source),
    imports: importsIn(source),
    programs: programsIn(source),
    exits: exitsIn(source),
    syntaxError: javascriptSyntaxError(source),
  };
}
