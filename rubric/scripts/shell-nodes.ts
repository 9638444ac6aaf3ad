import { forEachChild, type SyntaxNode } from 'unbash';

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
