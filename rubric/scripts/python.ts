import type { SyntaxNode } from '@lezer/common';
import { EXIT_NODES, exitsIn } from './exits';
import { parserTakers, pythonArguments } from './python-arguments';
import { type ScriptFacts, type Use, VARIABLE_NAME } from './script';
import { pythonSyntaxError } from './syntax-errors';
import { childrenOf, enclosing, Source, spanOf } from './syntax-nodes';

const STARTS_PROGRAM = /^(?:subprocess\.(?:run|call|check_call|check_output|Popen)|os\.system)$/;
const GUARD = /^(?:If|Try)Statement$/;

function importsAt(source: Source, node: SyntaxNode): Use[] {
  const statement = source
    .textOf(node)
    .replace(/#.*/g, '')
    .replace(/[\s\\()]+/g, ' ');
  const [, from, list = ''] = /^(?:from ?(\S+) )?import (.*)/.exec(statement) ?? [];
  const listed = list.split(',').flatMap((item) => /\w[\w.]*/.exec(item) ?? []);
  // What is imported from a package may itself be a module.
  const names = from ? [from, ...listed.map((name) => `${from.replace(/(?<=\w)$/, '.')}${name}`)] : listed;
  const owner = node.parent?.parent;
  const isInMain = owner?.name === 'FunctionDefinition' && source.textOf(owner.getChild('VariableName')) === 'main';
  return names.map((name) => ({ name, ...spanOf(node), optional: node.parent?.name !== 'Script' && !isInMain }));
}

function variablesIn(source: Source): Use[] {
  const asked = source.calls
    .filter(({ callee }) => /\b(?:environ\.(?:get|setdefault|pop)|getenv)$/.test(callee))
    .flatMap(({ positional }) => source.literal(positional[0]) ?? [])
    .map((name) => ({ ...name, optional: true }));
  const indexed = source.all('Subscript').flatMap((node) => {
    const name = /\benviron$/.test(source.textOf(node.prevSibling)) && source.literal(childrenOf(node)[0]);
    if (!name) return [];
    const isSet = node.parent?.nextSibling?.name === 'AssignOp';
    return [
      {
        ...name,
        optional:
          isSet ||
          enclosing(node, GUARD) !== undefined ||
          source.text.includes(`${source.textOf(childrenOf(node)[0])} not in`),
      },
    ];
  });
  return [...asked, ...indexed].filter(({ name }) => VARIABLE_NAME.test(name));
}

/** What the same block last gave to a variable, as in `cmd = ["pandoc", path]`. */
function valueAssigned(source: Source, variable: SyntaxNode): SyntaxNode | undefined {
  for (let before = enclosing(variable, /Statement$/)?.prevSibling; before; before = before.prevSibling) {
    if (before.name === 'AssignStatement' && source.textOf(before.firstChild) === source.textOf(variable))
      return before.lastChild ?? undefined;
  }
  return undefined;
}

function programsIn(source: Source): Use[] {
  const looksFirst = /\bwhich\(|FileNotFoundError/.test(source.text);
  return source.calls.flatMap(({ callee, node, positional: [command] }) => {
    if (!STARTS_PROGRAM.test(callee) || !command) return [];
    const given = command.name === 'VariableName' ? valueAssigned(source, command) : command;
    const first = given?.name === 'ArrayExpression' ? childrenOf(given)[0] : given;
    const name = first?.name.endsWith('String') && /^[a-z][\w.+-]*(?= |$)/.exec(source.wording(first) ?? '')?.[0];
    return name ? [{ name, ...spanOf(node), optional: looksFirst || enclosing(node, GUARD) !== undefined }] : [];
  });
}

export function readPython(text: string): ScriptFacts {
  // Building the parser's tables takes time that a skill with no scripts should not pay.
  const { parser }: typeof import('@lezer/python') = require('@lezer/python');
  const source = new Source(text, parser.parse(text), [
    'ImportStatement',
    'Subscript',
    'PrintStatement',
    ...EXIT_NODES,
  ]);
  return {
    ...pythonArguments(source),
    parserGivenTo: parserTakers(source),
    variables: variablesIn(source),
    imports: source.all('ImportStatement').flatMap((node) => importsAt(source, node)),
    programs: programsIn(source),
    exits: exitsIn(source),
    syntaxError: pythonSyntaxError(source),
  };
}
