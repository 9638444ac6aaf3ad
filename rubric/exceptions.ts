/**
 * One case in which a heuristic does not apply. A rule lists its exceptions, so that a test can run each example and
 * `npm run exceptions` can measure each by itself.
 */
export interface Exception<Subject> {
  name: string;
  /** The body of a skill whose findings change when this exception alone is switched off. */
  example: string;
  /** That skill's description, where the exception reads it. */
  description?: string;
  /** The files beside that skill. */
  files?: Record<string, string>;
  test(subject: Subject): boolean;
}

export function isExcepted<Subject>(exceptions: readonly Exception<Subject>[], subject: Subject): boolean {
  return exceptions.some((exception) => exception.test(subject));
}
