import type { Page } from 'playwright-core';

export interface WindowOptions {
  dataFolder: string;
  /** A folder or a workspace file. With neither, the window is empty. */
  target: { folder?: string; workspace?: string };
  flags: string[];
  env: Record<string, string>;
}

/** Opens one editor's window. Every test runs unchanged in code-server and in desktop VS Code. */
export type OpenWindow = (options: WindowOptions) => Promise<{ page: Page; stop(): Promise<void> }>;

export const VIEWPORT = { width: 1400, height: 800 };
