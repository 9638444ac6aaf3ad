import type { CommandEntry } from '../command';

export const improvementCommands: CommandEntry[] = [
  { name: 'improve', summary: 'improve a skill, and keep only what measurably helps', load: () => import('./improve') },
  { name: 'attempts', summary: 'show or export the history of improvements', load: () => import('./attempts') },
];
