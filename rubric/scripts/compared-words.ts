import { FLAG, type Flag, type Subcommand } from './script';
import { childrenOf, type Source } from './syntax-nodes';

// What a Python or JavaScript file compares its arguments with, where it looks through them itself.

/** `command = sys.argv[1]`, `const cmd = args[0]` and `const [action, ...rest] = process.argv.slice(2)`. */
const TAKES_SUBCOMMAND =
  /\b((?:sub_?)?(?:cmd|command)|action|verb)(?: ?= ?(?:sys\.argv\[1\]|process\.argv\[2\]|arg[sv](?:\[0\]|\.shift\(\)))|(?<=\[\w+)[^=\n]*\] ?= ?(?:process\.argv\.slice\(2\)|args\b))/i;

/** Strings such as `"--force"` and `"--out="`. */
export function flagLiterals(source: Source): Flag[] {
  return source.all('String').flatMap((node) => {
    const literal = source.text[node.from + 1] === '-' ? source.literal(node) : undefined;
    const name = literal?.name.replace(/=$/, '') ?? '';
    // In a list that starts with a program, it is that program's flag.
    const isForOther =
      node.parent?.name === 'ArrayExpression' && !/^.-/.test(source.textOf(childrenOf(node.parent)[0]));
    return literal && FLAG.test(name) && !isForOther ? [{ ...literal, name }] : [];
  });
}

/** The words that the first argument is compared with, where its variable is named as a subcommand's is. */
export function subcommandLiterals(source: Source): Subcommand[] {
  const variable = TAKES_SUBCOMMAND.exec(source.text)?.[1];
  // A table that it is looked up in holds more.
  if (!variable || new RegExp(`\\b${variable} in \\w|\\w\\[${variable}\\]|\\.get\\(${variable}\\b`).test(source.text))
    return [];
  const words = source.all('String').flatMap((node) => {
    const { parent } = node;
    const subject =
      parent?.name === 'CaseLabel'
        ? parent.parent?.prevSibling
        : /^===?$/.test(source.textOf(node.prevSibling)) && parent?.firstChild;
    const isCompared = subject && source.textOf(subject).replace(/[()]/g, '') === variable;
    const literal = isCompared ? source.literal(node) : undefined;
    return literal && /^[a-z]/.test(literal.name) ? [literal] : [];
  });
  return words.filter(({ name }) => name !== 'help').length > 1 ? words : [];
}
