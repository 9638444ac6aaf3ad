import { t } from '../../workspace/locale';
import type { Retry } from './caveat';
import type { Result } from './result';

export function retryLabel({ option, value }: Retry): string {
  return {
    timeout: t(`Evaluate with ${value} s a run`, `按每次 ${value} 秒重新评估`),
    'max-turns': t(`Evaluate with ${value} turns a run`, `按每次 ${value} 轮重新评估`),
    'skill-delivery': t('Measure it in the prompt', '放入提示词中测量'),
  }[option];
}

/** The way past a result's caveat, as a sentence. */
export function retryText({ caveat }: Result): string | undefined {
  const { retry } = caveat ?? {};
  return retry && `${retryLabel(retry)}${t('.', '。')}`;
}
