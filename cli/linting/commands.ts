import type { CommandEntry } from '../command';

export const lintingCommands: CommandEntry[] = [
  { name: 'lint', summary: 'check skills against the rubric', load: () => import('./lint') },
  { name: 'new', summary: 'start a skill from a template', load: () => import('./new') },
  { name: 'lsp', summary: 'serve an editor over the Language Server Protocol', load: () => import('./lsp') },
];
