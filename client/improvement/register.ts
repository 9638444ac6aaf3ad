import type { ExtensionContext } from 'vscode';

export function registerImprovement(_context: ExtensionContext): void {}
