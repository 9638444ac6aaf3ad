import { printable } from '../../terminal-text';
import type { Reported } from './reported';

const COMMANDS = { error: 'error', warning: 'warning', info: 'notice' } as const;

const data = (text: string): string => printable(text).replace(/[%\n]/g, encodeURIComponent);
const property = (text: string): string => data(text).replace(/[:,]/g, encodeURIComponent);

/** One workflow command a finding, which GitHub shows on the pull request's lines. */
export function githubAnnotations(files: Reported[]): string[] {
  return files.flatMap(({ path, findings }) =>
    findings.map(({ severity, rule, message, line, column, endLine, endColumn }) => {
      // GitHub takes columns only within one line.
      const columns = line === endLine ? `,col=${column},endColumn=${endColumn}` : '';
      const place = `file=${property(path)},line=${line},endLine=${endLine}${columns}`;
      return `::${COMMANDS[severity]} ${place},title=${property(rule)}::${data(message)}`;
    }),
  );
}
