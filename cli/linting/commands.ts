import type { CommandEntry } from '../command';
import { lintCommand } from './lint-command';

export const lintingCommands: CommandEntry[] = [
  lintCommand,
  { name: 'new', summary: 'start a skill from a template', load: () => import('./new') },
  { name: 'lsp', summary: 'serve an editor over the Language Server Protocol', load: () => import('./lsp') },
];
