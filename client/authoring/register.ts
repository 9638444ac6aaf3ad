import type { ExtensionContext } from 'vscode';

export function registerAuthoring(_context: ExtensionContext): void {}
