import type { CommandEntry } from '../command';

export const caseCommands: CommandEntry[] = [
  { name: 'cases', summary: 'list the cases of skills, and what cannot be run of them', load: () => import('./list') },
  {
    name: 'draft',
    summary: 'draft cases or trigger tests for a skill, or write a scaffold',
    load: () => import('./draft'),
  },
];
