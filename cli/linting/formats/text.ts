import { styleText } from 'node:util';
import type { Severity } from '../../../rubric/finding';
import { plural } from '../../../rubric/plural';
import { t } from '../../../workspace/locale';
import { printable } from '../../terminal-text';
import { type Reported, relatedOf } from './reported';

const COLOURS = { error: 'red', warning: 'yellow', info: 'blue' } as const;
/** Related places stand under the message. */
const RELATED_MARGIN = ' '.repeat(19);

function paint(style: Parameters<typeof styleText>[0], text: string): string {
  return process.stdout.isTTY && process.stdout.hasColors() ? styleText(style, text) : text;
}

const oneLine = (text: string): string => printable(text).replaceAll('\n', ' ');

function fileText({ path, score, findings }: Reported): string {
  const lines = findings.flatMap((finding) => {
    const { line, column, severity, message, rule } = finding;
    const place = paint('dim', `${line}:${column}`.padEnd(7));
    const related = (relatedOf(path, finding) ?? []).map(
      (other) => `${oneLine(other.path)}:${other.line}:${other.column}`,
    );
    return [
      `  ${place} ${paint(COLOURS[severity], severity.padEnd(7))}  ${oneLine(message)}  ${paint('dim', rule)}`,
      ...related.map((other) => paint('dim', `${RELATED_MARGIN}${other}`)),
    ];
  });
  const points = score ? `  ${t('structure', '结构分')} ${score.points}/${score.outOf}` : '';
  return [paint('bold', oneLine(path)) + points, ...lines, ...(lines.length > 0 ? [''] : [])].join('\n');
}

/** Ready for the terminal: the files' own text in it is already printable. */
export function lintText(files: Reported[]): string {
  const findings = files.flatMap((file) => file.findings);
  const count = (severity: Severity): number => findings.filter((finding) => finding.severity === severity).length;
  const [errors, warnings, notes] = [count('error'), count('warning'), count('info')];
  const summary = t(
    `${plural(files.length, 'file')}: ${plural(errors, 'error')}, ${plural(warnings, 'warning')}, ${notes} info`,
    `${files.length} 个文件：${errors} 个错误，${warnings} 个警告，${notes} 条提示`,
  );
  return [...files.map(fileText), summary].join('\n');
}
