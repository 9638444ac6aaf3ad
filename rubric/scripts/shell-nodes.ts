import { type Command, forEachChild, type SyntaxNode, type Word } from 'unbash';
import type { Span } from '../span';

/** A command of a shell script, with the nodes around it, outermost first. */
export interface PlacedCommand {
  command: Command;
  name: string;
  words: Word[];
  around: SyntaxNode[];
}

export const spanOf = ({ pos, end }: SyntaxNode): Span => ({ start: pos, end });

export const wordsOf = ({ args }: Command): Word[] => args.filter((argument) => argument.type === 'Word');

/** The name of the innermost function among the nodes around a place. */
export function functionAmong(around: readonly SyntaxNode[]): string | undefined {
  return around.findLast((node) => node.type === 'Function')?.name.value;
}

/** Visits a node and all below it, in the order of the text, each with those around it, outermost first. */
export function walkShell(root: SyntaxNode, visit: (node: SyntaxNode, around: readonly SyntaxNode[]) => void): void {
  const around: SyntaxNode[] = [];
  const enter = (node: SyntaxNode): void => {
    // Positions inside escaped backticks index a text of their own.
    if (node.type === 'Script' && node.source !== undefined) return;
    visit(node, around);
    around.push(node);
    forEachChild(node, enter);
    around.pop();
  };
  enter(root);
}
