import type { Entry } from './entries';

export interface Credit {
  verified: number;
  refuted: number;
}

/** By lesson id or by skill name: how the settled entries that relied on it came out. Nothing else earns credit. */
export function creditOf(entries: Entry[], reliance: 'lessons' | 'skills'): Map<string, Credit> {
  const credits = new Map<string, Credit>();
  for (const { prediction, state } of entries) {
    if (state !== 'verified' && state !== 'refuted') continue;
    // Skip improvement rounds, because their outcome is about the candidate and not about the skill.
    if (reliance === 'skills' && prediction.kind === 'improvement') continue;
    const keys = reliance === 'lessons' ? prediction.lessons : prediction.skills.map(({ name }) => name);
    for (const key of new Set(keys)) {
      const credit = credits.get(key) ?? { verified: 0, refuted: 0 };
      credit[state]++;
      credits.set(key, credit);
    }
  }
  return credits;
}
