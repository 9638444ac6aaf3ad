import { type Command, Option } from 'commander';
import type { Severity } from '../../rubric/finding';
import { formatOption } from '../command';
import { printJson } from '../terminal-text';
import { githubAnnotations } from './formats/github';
import { type Reported, relatedOf } from './formats/reported';
import { lintText } from './formats/text';

const FAILING: Record<Severity | 'never', Severity[]> = {
  error: ['error'],
  warning: ['error', 'warning'],
  info: ['error', 'warning', 'info'],
  never: [],
};

export interface OutputFlags {
  format: 'text' | 'json' | 'sarif' | 'github';
  failOn: keyof typeof FAILING;
}

export function addOutputOptions(command: Command): Command {
  const failOn = new Option('--fail-on <level>', 'exit with 1 on a finding of this level or above');
  return command
    .addOption(formatOption('text', 'json', 'sarif', 'github'))
    .addOption(failOn.choices(Object.keys(FAILING)).default('error'));
}

function withShownPaths(file: Reported): Reported {
  return {
    ...file,
    findings: file.findings.map((finding) => ({ ...finding, related: relatedOf(file.path, finding) })),
  };
}

/** Prints the findings, under `key` in JSON, and sets the exit code. */
export async function outputFindings(key: string, files: Reported[], { format, failOn }: OutputFlags): Promise<void> {
  if (format === 'json') printJson({ [key]: files.map(withShownPaths) });
  else if (format === 'sarif') printJson((await import('./formats/sarif')).sarifLog(files));
  else {
    const lines = format === 'github' ? githubAnnotations(files) : [lintText(files)];
    process.stdout.write(lines.map((line) => `${line}\n`).join(''));
  }
  if (files.some(({ findings }) => findings.some(({ severity }) => FAILING[failOn].includes(severity)))) {
    process.exitCode = 1;
  }
}
