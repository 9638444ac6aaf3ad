import { approve, awaitsApproval, type Insight, loadInsights, remove, trace } from '../../library/profile/insights';
import {
  MAX_PROFILE_CHARACTERS,
  type ProfileLine,
  profileLines,
  profilePath,
  sizeOf,
} from '../../library/profile/profile';
import { queued } from '../../library/profile/queue';
import { t } from '../../workspace/locale';

export { ensureProfile } from '../../library/profile/profile';

export interface ProfileState {
  path: string;
  characters: number;
  limit: number;
  lines: (ProfileLine & { source: string })[];
  /** Insights that have recurred and await a yes or a no. */
  proposed: (Insight & { source: string })[];
  /** How many conversations have not been read yet. */
  queued: number;
}

/** A line's number, or an insight's id. */
type LineRequest = { line: string };

function sourceOf(insight: Insight | undefined): string {
  const sightings = insight?.sightings.map(
    ({ at, quote, transcript }) => `${at.slice(0, 10)} “${quote}” ${transcript}`,
  );
  return sightings?.join('\n') ?? t('You wrote this line yourself.', '这一行是你自己写的。');
}

export function readProfile(): ProfileState {
  const [lines, insights] = [profileLines(), loadInsights()];
  return {
    path: profilePath(),
    characters: sizeOf(lines),
    limit: MAX_PROFILE_CHARACTERS,
    lines: lines.map((line) => ({ ...line, source: sourceOf(insights.find(({ id }) => id === line.insight)) })),
    proposed: insights.filter(awaitsApproval).map((insight) => ({ ...insight, source: sourceOf(insight) })),
    queued: queued().length,
  };
}

export const approveInsight = ({ line }: LineRequest): Promise<ProfileState> => approve(line).then(readProfile);
export const removeProfileLine = ({ line }: LineRequest): Promise<ProfileState> => remove(line).then(readProfile);
export const traceProfileLine = ({ line }: LineRequest): string => sourceOf(trace(line).insight);
