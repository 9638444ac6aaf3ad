import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { type Case, type Check, weightingOf } from '../../../workspace/cases/case';
import { excerpt } from '../../../workspace/excerpt';
import { t } from '../../../workspace/locale';
import type { Grade, Run } from '../../records/evaluation';
import { withoutSecrets } from '../../runners/secrets';
import { type CheckInput, runCommandCheck } from './command';
import { firstMatch } from './pattern';

type Outcome = Pick<Grade, 'passed' | 'evidence'> | { error: string };

const CONTEXT = 40;

export function describeCheck(check: Check): string {
  if (check.type === 'command') return `command: ${check.run}`;
  if (check.type === 'file-exists') return `file-exists: ${check.path}`;
  if (check.type === 'regex' || check.type === 'not-regex')
    return `${check.type}: /${check.value}/${check.flags ?? ''}`;
  return `${check.type}: ${JSON.stringify('value' in check ? check.value : check)}`;
}

/** Text that looks the same is the same, whichever system wrote it. */
const plain = (text: string): string => text.normalize().replaceAll('\r\n', '\n');

/** Cut between words, since half a key would no longer be recognised and hidden. */
function wordsAround(text: string, start: number, end: number): string {
  const before = text.slice(Math.max(0, start - CONTEXT), start);
  const after = text.slice(end, end + CONTEXT);
  return [
    start > CONTEXT ? before.replace(/^[\w.-]+/, '') : before,
    text.slice(start, end),
    end + CONTEXT < text.length ? after.replace(/[\w.-]+$/, '') : after,
  ].join('');
}

function found(quote: string | undefined, wanted: boolean): Outcome {
  const shown = excerpt(withoutSecrets(quote ?? ''), 200);
  const evidence =
    quote === undefined ? t('Not in the answer.', '回答中没有。') : t(`Found: ${shown}`, `找到：${shown}`);
  return { passed: (quote !== undefined) === wanted, evidence };
}

async function outcomeOf(check: Check, each: Case, input: CheckInput): Promise<Outcome> {
  const answer = plain(input.answer);
  switch (check.type) {
    case 'contains':
    case 'not-contains': {
      const fold = (text: string): string => (check.ignoreCase ? text.toLowerCase() : text);
      const at = fold(answer).indexOf(fold(plain(check.value)));
      return found(at < 0 ? undefined : wordsAround(answer, at, at + check.value.length), check.type === 'contains');
    }
    case 'regex':
    case 'not-regex': {
      // A program ends its output with a line break, which `$` does not look past in JavaScript.
      const search = firstMatch(plain(check.value), check.flags ?? '', answer);
      const isMissed = search !== 'too-slow' && search.match === undefined && answer !== answer.trimEnd();
      const last = isMissed ? firstMatch(plain(check.value), check.flags ?? '', answer.trimEnd()) : search;
      if (last !== 'too-slow') return found(last.match, check.type === 'regex');
      return {
        error: t(
          `The pattern /${check.value}/ backtracks for too long on this answer. Simplify it.`,
          `正则表达式 /${check.value}/ 在这个回答上回溯过久，请简化它。`,
        ),
      };
    }
    case 'file-exists': {
      const passed = existsSync(join(input.folder, check.path));
      return {
        passed,
        evidence: passed ? t('It is there.', '文件存在。') : t('There is no such file.', '没有这个文件。'),
      };
    }
    case 'command':
      return runCommandCheck(check.run, each, input);
    default:
      return { error: check.type };
  }
}

/** A case's checks, in order. One that cannot be made leaves the run unmeasured, never failed. */
export async function runChecks(each: Case, input: CheckInput): Promise<Pick<Run, 'grades' | 'gradingError'>> {
  const grades: Grade[] = [];
  for (const check of each.checks) {
    const outcome = await outcomeOf(check, each, input);
    if ('error' in outcome) return { grades, gradingError: outcome.error };
    grades.push({ by: 'check', text: describeCheck(check), ...outcome, ...weightingOf(check) });
  }
  return { grades };
}
