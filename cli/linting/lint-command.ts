import type { CommandEntry } from '../command';

/** Apart from the others, so that the bundle for linting holds none of their code. */
export const lintCommand: CommandEntry = {
  name: 'lint',
  summary: 'check skills against the rubric',
  load: () => import('./lint'),
};
