import { parse, type SyntaxNode } from 'unbash';
import { lineAt } from '../lines';
import { type Exit, type ScriptFacts, type Use, VARIABLE_NAME } from './script';
import { shellArguments } from './shell-arguments';
import { messageIn, shellExits } from './shell-exits';
import { functionAmong, type PlacedCommand, spanOf, walkShell, wordsOf } from './shell-nodes';

const BUILT_IN =
  /^(?:alias|break|builtin|cd|command|continue|declare|echo|eval|exec|exit|export|false|getopts|hash|kill|let|local|mapfile|popd|printf|pushd|pwd|read|readarray|readonly|return|set|shift|shopt|source|test|trap|true|type|typeset|ulimit|umask|unset|wait)$/;
const BRANCHES = new Set(['If', 'Case', 'AndOr']);

function programsIn(commands: PlacedCommand[], functions: Set<string>): Use[] {
  const probed = commands
    .filter(({ name }) => /^(?:command|which|type|hash)$/.test(name))
    .flatMap(({ words }) => words);
  const isProbed = (program: string): boolean => probed.some(({ value }) => value === program || value.startsWith('$'));
  const called = new Set(commands.map(({ name }) => name));
  const isAside = ({ around }: PlacedCommand): boolean => {
    const inside = functionAmong(around);
    return around.some(({ type }) => BRANCHES.has(type)) || (inside !== undefined && !called.has(inside));
  };
  return commands
    .filter(({ name }) => /^[a-z][\w.+-]*$/.test(name) && !BUILT_IN.test(name) && !functions.has(name))
    .map((each) => ({ name: each.name, ...spanOf(each.command), optional: isProbed(each.name) || isAside(each) }));
}

/** The variables that the script reads and does not set, and the exit that `${NAME:?message}` is. */
function expansionsIn(root: SyntaxNode, commands: PlacedCommand[]): { variables: Use[]; exits: Exit[] } {
  const read = commands.filter(({ name }) => name === 'read' || name === 'mapfile').flatMap(({ words }) => words);
  const assigned = new Set(read.map(({ value }) => value));
  const [variables, exits]: [Use[], Exit[]] = [[], []];
  walkShell(root, (node) => {
    if (node.type === 'Assignment' && !node.text.includes(`{${node.name}:`)) assigned.add(node.name);
    else if (node.type === 'For') assigned.add(node.name.value);
    else if (node.type === 'SimpleExpansion')
      variables.push({ name: node.text.slice(1), ...spanOf(node), optional: true });
    else if (node.type === 'ParameterExpansion') {
      const { parameter, operation } = node;
      const insists = operation?.type === 'Default' && operation.operator.endsWith('?');
      variables.push({ name: parameter, ...spanOf(node), optional: !insists });
      if (insists) exits.push({ ...spanOf(node), code: 1, message: messageIn([operation.operand]) });
    }
  });
  return { variables: variables.filter(({ name }) => VARIABLE_NAME.test(name) && !assigned.has(name)), exits };
}

export function readShell(text: string): ScriptFacts {
  const root = parse(text);
  const commands: PlacedCommand[] = [];
  const functions = new Set<string>();
  walkShell(root, (node, around) => {
    if (node.type === 'Function') functions.add(node.name.value);
    else if (node.type === 'Command' && node.name) {
      commands.push({ command: node, name: node.name.value, words: wordsOf(node), around: [...around] });
    }
  });
  const { variables, exits } = expansionsIn(root, commands);
  // zsh has syntax of its own, and carriage returns are a fault apart.
  const error = /^#!.*zsh|\r/.test(text) ? undefined : root.errors?.[0];
  const { delegates, ...taken } = shellArguments(root, text, commands, functions);
  return {
    ...taken,
    variables,
    imports: commands
      .filter(({ name }) => name === 'source' || name === '.')
      .map(({ command, words }): Use => ({ name: words[0]?.value ?? '', ...spanOf(command), optional: false }))
      .concat(delegates),
    programs: programsIn(commands, functions),
    exits: [...exits, ...shellExits(commands)].sort((a, b) => a.start - b.start),
    syntaxError: error && lineAt(text, Math.min(error.pos, text.trimEnd().length)),
  };
}
