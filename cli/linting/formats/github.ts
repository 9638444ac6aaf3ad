import { printable } from '../../terminal-text';
import { placesOf, type Reported } from './reported';

const COMMANDS = { error: 'error', warning: 'warning', info: 'notice' } as const;

const data = (text: string): string => printable(text).replace(/[%\n]/g, encodeURIComponent);
const property = (text: string): string => data(text).replace(/[:,]/g, encodeURIComponent);

/** One workflow command a finding, which GitHub shows on the pull request's lines. */
export function githubAnnotations(files: Reported[]): string[] {
  return files.flatMap(({ path, findings }) =>
    findings.map((finding) => {
      const { fault, others } = placesOf(path, finding);
      const { line, column, endLine, endColumn } = fault;
      const message = [finding.message, ...others.map((other) => `${other.path}:${other.line}`)].join('\n');
      // GitHub takes columns only within one line.
      const columns = line === endLine ? `,col=${column},endColumn=${endColumn}` : '';
      const place = `file=${property(fault.path)},line=${line},endLine=${endLine}${columns}`;
      return `::${COMMANDS[finding.severity]} ${place},title=${property(finding.rule)}::${data(message)}`;
    }),
  );
}
