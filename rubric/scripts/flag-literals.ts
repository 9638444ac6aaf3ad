import { FLAG, type Flag } from './script';
import { childrenOf, type Source } from './syntax-nodes';

/** Strings such as `"--force"` and `"--out="`, in a script that looks through its arguments itself. */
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
