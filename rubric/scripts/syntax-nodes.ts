import type { SyntaxNode, Tree } from '@lezer/common';
import type { Span } from '../span';
import type { Named } from './script';

/** A call, or a Python decorator with arguments. */
export interface Call {
  node: SyntaxNode;
  /** As written, such as `parser.add_argument`. */
  callee: string;
  /** The last part of the callee. */
  method: string;
  positional: SyntaxNode[];
  keywords: Map<string, SyntaxNode>;
  /** It has `*rest` or `...rest` among its arguments. */
  spreads: boolean;
}

const PUNCTUATION = /^(?:[()[\]{},;:]|(?:Line|Block)?Comment)$/;
const FILLED_IN = /^(?:FormatReplacement|Interpolation)$/;
const MAX_CALLEE = 200;

export const spanOf = ({ from, to }: SyntaxNode): Span => ({ start: from, end: to });

/** Without punctuation and comments. */
export function childrenOf(node: SyntaxNode | null | undefined): SyntaxNode[] {
  const children: SyntaxNode[] = [];
  for (let child = node?.firstChild; child; child = child.nextSibling) {
    if (!PUNCTUATION.test(child.name)) children.push(child);
  }
  return children;
}

export function enclosing(node: SyntaxNode, names: RegExp): SyntaxNode | undefined {
  let around = node.parent;
  while (around && !names.test(around.name)) around = around.parent;
  return around ?? undefined;
}

/** A Python or JavaScript file with its Lezer tree, walked once. The two grammars name most nodes alike. */
export class Source {
  readonly calls: Call[];
  /** The first place that the grammar does not allow. Sound code in newer syntax may have one too. */
  readonly firstError: Span | undefined;
  private readonly byName = new Map<string, SyntaxNode[]>();

  constructor(
    readonly text: string,
    readonly tree: Tree,
    wanted: string[],
  ) {
    for (const name of ['CallExpression', 'Decorator', 'String', '⚠', ...wanted]) this.byName.set(name, []);
    const cursor = tree.cursor();
    while (cursor.next()) this.byName.get(cursor.name)?.push(cursor.node);
    this.calls = this.all('CallExpression', 'Decorator').map((node) => this.callAt(node));
    this.firstError = this.all('⚠').map(spanOf)[0];
  }

  /** The nodes with these names, which must be among those wanted, in the order of the text. */
  all(...names: string[]): SyntaxNode[] {
    return names.flatMap((name) => this.byName.get(name) ?? []).sort((a, b) => a.from - b.from);
  }

  textOf(node: SyntaxNode | null | undefined): string {
    return node ? this.text.slice(node.from, node.to) : '';
  }

  /** A string with nothing filled in. */
  literal(node: SyntaxNode | null | undefined): Named | undefined {
    const name = node?.name.endsWith('String') ? this.wording(node) : undefined;
    return node && name !== undefined && !name.includes('…') ? { name, ...spanOf(node) } : undefined;
  }

  /** The strings of a list, if it holds nothing else. */
  literals(list: SyntaxNode | undefined): Named[] | undefined {
    if (!list || !/^(?:Array|Tuple|Set)Expression$/.test(list.name)) return undefined;
    const items = childrenOf(list).map((item) => this.literal(item));
    return items.every((item) => item !== undefined) ? items : undefined;
  }

  /** The words of an expression that makes a string, with `…` for what is filled in. */
  wording(node: SyntaxNode | undefined): string | undefined {
    if (!node) return undefined;
    if (node.name === 'ContinuedString')
      return childrenOf(node)
        .map((part) => this.wording(part))
        .join('');
    if (!node.name.endsWith('String')) return this.firstWording(node);
    let [words, at] = ['', node.from];
    for (const part of childrenOf(node).filter(({ name }) => FILLED_IN.test(name))) {
      words += `${this.text.slice(at, part.from)}…`;
      at = part.to;
    }
    return (words + this.text.slice(at, node.to)).replace(/^[a-zA-Z]{0,2}("""|'''|["'`])(.*)\1$/s, '$2');
  }

  /** In `"a" + b`, `dumps({"error": "a"})` and the like: the first string that reads as words. */
  private firstWording(node: SyntaxNode): string | undefined {
    const cursor = node.cursor();
    while (cursor.next() && cursor.from < node.to) {
      const words = cursor.name.endsWith('String') ? this.wording(cursor.node) : undefined;
      if (words && /[ \u4e00-\u9fff]/.test(words)) return node.name === 'BinaryExpression' ? `${words}…` : words;
    }
    return undefined;
  }

  callAt(node: SyntaxNode): Call {
    const list = node.getChild('ArgList');
    const end = list?.from ?? node.to;
    const callee = this.text
      .slice(Math.max(node.from, end - MAX_CALLEE), end)
      .replace(/^@|^new /, '')
      .trim();
    const method = callee.slice(callee.lastIndexOf('.') + 1);
    const call: Call = { node, callee, method, positional: [], keywords: new Map(), spreads: false };
    const parts = childrenOf(list);
    for (let part = parts.shift(); part; part = parts.shift()) {
      if (parts[0]?.name === 'AssignOp') call.keywords.set(this.textOf(part), parts.splice(0, 2)[1] ?? part);
      else if (part.name === '**') parts.shift();
      else if (part.name === '*' || part.name === 'Spread') call.spreads = true;
      else call.positional.push(part);
    }
    return call;
  }
}
