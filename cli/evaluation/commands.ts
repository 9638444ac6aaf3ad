import type { CommandEntry } from '../command';

export const evaluationCommands: CommandEntry[] = [
  { name: 'eval', summary: 'run the cases with and without a skill, and give a verdict', load: () => import('./eval') },
  { name: 'report', summary: 'show a stored evaluation again', load: () => import('./report') },
  { name: 'history', summary: "list a skill's stored evaluations", load: () => import('./history') },
  { name: 'compare', summary: 'set two stored evaluations side by side', load: () => import('./compare') },
  { name: 'overrule', summary: 'correct one grade of a stored evaluation', load: () => import('./overrule') },
  { name: 'triggers', summary: 'test whether the description gets the skill picked', load: () => import('./triggers') },
  { name: 'sections', summary: 'measure what each section of a skill is worth', load: () => import('./sections') },
  { name: 'score', summary: 'show the score out of 100, and judge the architecture', load: () => import('./score') },
  { name: 'merge', summary: 'turn shards, or Harbor jobs, into one verdict', load: () => import('./merge') },
  { name: 'export', summary: 'write both arms as tasks for Harbor', load: () => import('./export') },
];
