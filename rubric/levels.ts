import type { Severity } from './finding';

/** The levels that a project has set, by rule id. */
export type Levels = Readonly<Partial<Record<string, Severity | 'off'>>>;

/** For findings that are made outside `lint`. Those of a rule that is off are left out. */
export function atLevels<T extends { rule: string; severity: Severity }>(findings: T[], levels: Levels = {}): T[] {
  return findings.flatMap((finding) => {
    const severity = levels[finding.rule] ?? finding.severity;
    return severity === 'off' ? [] : { ...finding, severity };
  });
}
