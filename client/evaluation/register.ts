import type { ExtensionContext } from 'vscode';

export function registerEvaluation(_context: ExtensionContext): void {}
