import type { CommandEntry } from '../command';

export const libraryCommands: CommandEntry[] = [
  {
    name: 'library',
    summary: 'list skills with their score, effect, cost and status',
    load: () => import('./library'),
  },
  { name: 'reevaluate', summary: 'evaluate every skill that is stale', load: () => import('./reevaluate') },
  { name: 'admit', summary: 'copy a skill into a library, if it passes the gate', load: () => import('./admit') },
  { name: 'curate', summary: 'propose skills to retire, and archive them on a yes', load: () => import('./curate') },
  { name: 'distill', summary: 'draft a skill from a session that succeeded', load: () => import('./distill') },
  { name: 'ledger', summary: 'record predictions, and settle them by outside results', load: () => import('./ledger') },
];
