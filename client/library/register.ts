import type { ExtensionContext } from 'vscode';

export function registerLibrary(_context: ExtensionContext): void {}
