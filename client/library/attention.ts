import type { ListedSkill } from '../../app/library/list';

/** What a skill may need its author for, the most pressing first. */
export const CONCERNS = ['errors', 'harmful', 'stale', 'unfinished'] as const;

export type Concern = (typeof CONCERNS)[number];

/** The concern whose action comes next. An unfinished evaluation is of the current text, so resuming it ends staleness. */
export function concernOf({ findings, status, interrupted }: ListedSkill): Concern | undefined {
  if (findings?.error) return 'errors';
  if (status === 'harmful') return status;
  if (interrupted) return 'unfinished';
  return status === 'stale' ? status : undefined;
}
