import { dirname } from 'node:path';
import { hostsOfFolder } from '../rubric/hosts/audience';
import { plural } from '../rubric/plural';
import { loadCases } from '../workspace/cases/load';
import { lintFile } from '../workspace/linting/lint-file';
import { lintOptionsFor } from '../workspace/linting/options';
import { t } from '../workspace/locale';
import type { Settings } from '../workspace/settings/settings';
import { withForwardSlashes } from '../workspace/snapshot';
import { messageOf } from '../workspace/user-error';
import { standingOf } from './status';
import { statusName } from './wording';

export interface Condition {
  id: 'lint' | 'cases' | 'evidence';
  met: boolean;
  message: string;
}

const FINDINGS_SHOWN = 5;

async function lintsClean(file: string, destination: string, settings: Settings): Promise<Condition> {
  const hosts = hostsOfFolder(`${withForwardSlashes(destination)}/SKILL.md`).map(({ id }) => id);
  const { findings } = await lintFile({ file, options: lintOptionsFor(settings, hosts) });
  // A blank is only a warning to an author at work, but no finished skill has one.
  const failing = findings.filter(
    ({ rule, severity }) => ['error', settings.library.admitFailOn].includes(severity) || rule === 'unfilled-template',
  );
  const warnings = findings.filter(({ severity }) => severity === 'warning').length;
  const lines = failing
    .slice(0, FINDINGS_SHOWN)
    .map(({ line, rule, message }) => `\n    ${line}: ${message} (${rule})`);
  const message =
    failing.length > 0
      ? t(`${plural(failing.length, 'finding')} must be fixed:`, `有 ${failing.length} 个问题需要修正：`) +
        lines.join('')
      : t(`It lints with no error, and ${plural(warnings, 'warning')}.`, `检查没有错误，有 ${warnings} 个警告。`);
  return { id: 'lint', met: failing.length === 0, message };
}

function hasCases(folder: string): Condition {
  try {
    const { length } = loadCases(folder);
    const none = t('It has no cases. Write some in evals/evals.json.', '它没有用例。请在 evals/evals.json 中编写。');
    return {
      id: 'cases',
      met: length > 0,
      message: length > 0 ? t(`It has ${plural(length, 'case')}.`, `它有 ${length} 个用例。`) : none,
    };
  } catch (error) {
    return { id: 'cases', met: false, message: messageOf(error) };
  }
}

function isVerified(file: string): Condition {
  const { status, reason } = standingOf(file);
  const message = t(`It is ${statusName(status)}. ${reason}`, `状态：${statusName(status)}。${reason}`);
  return { id: 'evidence', met: status === 'verified', message };
}

/** The three conditions of admission. The skill is linted for the host whose folder it is to go into. */
export async function checkGate(file: string, destination: string, settings: Settings): Promise<Condition[]> {
  return [await lintsClean(file, destination, settings), hasCases(dirname(file)), isVerified(file)];
}
