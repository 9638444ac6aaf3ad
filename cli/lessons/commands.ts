import type { CommandEntry } from '../command';

export const lessonsCommands: CommandEntry[] = [
  { name: 'lessons', summary: 'search, write and share what went wrong and its fix', load: () => import('./lessons') },
  { name: 'profile', summary: 'show and change what agents are told about you', load: () => import('./profile') },
  { name: 'hook', summary: 'give agents your profile and lessons as they start', load: () => import('./hook') },
];
