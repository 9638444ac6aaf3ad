import { t } from './locale';
import type { RunnerChoice } from './settings/runner';

/** A way out, as a code and its facts. The terminal words it as a flag, and the editor as a button. */
export type Remedy =
  | { code: 'choose-runner'; found: { label: string; choice: RunnerChoice }[] }
  | { code: 'complete-runner'; option: 'command' | 'baseUrl' | 'model' }
  | { code: 'remember-runner'; choice: RunnerChoice }
  | { code: 'list-runners' }
  | { code: 'open-file'; file: string; line: number }
  | { code: 'choose-judge' }
  | { code: 'name-endpoint'; of: 'runner' | 'judge' }
  | { code: 'give-prices'; of: 'runner' | 'judge' }
  | { code: 'use-own-rights' }
  | { code: 'pass-variables'; names: string[] }
  | { code: 'fix-findings' }
  | { code: 'record-baseline' }
  | { code: 'name-baseline' }
  | { code: 'list-rules' }
  | { code: 'draft'; kind: 'cases' | 'triggers' }
  | { code: 'raise-run-cap'; runs: number }
  | { code: 'evaluate' }
  | { code: 'resume'; id: string }
  | { code: 'start-anew' }
  | { code: 'list-evaluations' }
  | { code: 'choose-grade' }
  | { code: 'name-skill' }
  | { code: 'name-arms' }
  | { code: 'use-option'; options: string[] }
  | { code: 'list-names'; of: 'ledger' | 'lessons' | 'profile' }
  | { code: 'make-repository' }
  | { code: 'replace-skill' }
  | { code: 'write-outline' };

/** Something that the user can put right. It is shown with no stack, and its message names no flag or button. */
export class UserError extends Error {
  constructor(
    message: string,
    readonly remedy?: Remedy,
  ) {
    super(message);
  }
}

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}

/** A user's error or the system's (a full disk, no permission) explains itself. Anything else is a bug. */
export function isExpected(error: unknown): error is Error & { remedy?: Remedy } {
  return error instanceof UserError || (error instanceof Error && 'syscall' in error);
}

/** The system's commonest refusals of a file or folder, in plain words and with the way out. */
export function systemCause(error: unknown): string | undefined {
  const { code = '', syscall } = error as NodeJS.ErrnoException;
  if (code === 'ENOSPC' || code === 'EDQUOT')
    return t('The disk is full. Free some space and try again.', '磁盘已满。请释放空间后重试。');
  if (['EACCES', 'EPERM', 'EROFS'].includes(code))
    return t(
      'It is read-only, or not yours. Allow the access and try again.',
      '该位置只读或无权访问。请开放权限后重试。',
    );
  if (syscall !== 'mkdir' || !['EEXIST', 'ENOTDIR'].includes(code)) return undefined;
  return t(
    'A file stands where a folder is needed. Move it away and try again.',
    '需要文件夹的位置上是一个文件。请把它移走后重试。',
  );
}

function withCause(error: NodeJS.ErrnoException): string {
  const cause = error.path && systemCause(error);
  return cause ? `${error.path}: ${cause}` : error.message;
}

/** What a front end shows of an error: for a bug, the stack. */
export function explain(error: unknown): { message: string; remedy?: Remedy } {
  if (isExpected(error)) return { message: withCause(error), remedy: error.remedy };
  return { message: (error instanceof Error && error.stack) || messageOf(error) };
}
