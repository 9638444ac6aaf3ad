import { structuredPatch } from 'diff';

const CONTEXT_LINES = 2;

/** The changed lines with a little context, each led by `+`, `-` or a space. */
export function changedLines(before: string, after: string): string[] {
  const { hunks } = structuredPatch('', '', before, after, '', '', { context: CONTEXT_LINES, stripTrailingCr: true });
  return hunks.flatMap(({ lines }, index) => [
    ...(index > 0 ? [' …'] : []),
    ...lines.filter((line) => line[0] !== '\\'),
  ]);
}
