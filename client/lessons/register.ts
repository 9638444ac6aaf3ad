import type { ExtensionContext } from 'vscode';

export function registerLessons(_context: ExtensionContext): void {}
