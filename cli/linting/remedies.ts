import { t } from '../../workspace/locale';
import type { Remedy } from '../../workspace/user-error';

/** Apart from the others, so that the bundle for linting holds no code of the runners. */
export const LINT_REMEDIES = {
  'record-baseline': (): string => t('--update-baseline records one.', '可用 --update-baseline 记录一份。'),
  'name-baseline': (): string =>
    t(
      'Give --baseline FILE, or set `baseline` in skillgauge.json.',
      '请给出 --baseline FILE，或在 skillgauge.json 中设置 `baseline`。',
    ),
};

export function withLintRemedy(message: string, remedy?: Remedy): string {
  const word = Object.entries(LINT_REMEDIES).find(([code]) => code === remedy?.code)?.[1];
  return word ? message + t(' ', '') + word() : message;
}
