/**
 * One case in which a heuristic does not apply. A rule lists its exceptions, so that a test can run each example and
 * `npm run exceptions` can measure each by itself.
 */
export interface Exception<Match> {
  name: string;
  /** The body of a skill whose findings change when this exception alone is switched off. */
  example: string;
  /** That skill's description, where the exception reads it. */
  description?: string;
  /** The files beside that skill. */
  files?: Record<string, string>;
  test(match: Match): boolean;
}

export function isExcepted<Match>(exceptions: readonly Exception<Match>[], match: Match): boolean {
  return exceptions.some((exception) => exception.test(match));
}
