import type { CommandEntry } from '../command';

export const runnersCommands: CommandEntry[] = [
  {
    name: 'runners',
    summary: 'List the agents and local models that can run an evaluation',
    load: () => import('./list'),
  },
];
