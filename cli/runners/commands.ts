import type { CommandEntry } from '../command';

export const runnersCommands: CommandEntry[] = [
  {
    name: 'runners',
    summary: 'list the agents and local models that can run an evaluation',
    load: () => import('./list'),
  },
];
