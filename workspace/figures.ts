import { t } from './locale';

/** Stands for a figure that nobody reported, which is not zero. */
const UNKNOWN = '–';

export function percent(rate: number | undefined): string {
  return rate === undefined ? UNKNOWN : `${Math.round(rate * 100)}%`;
}

/** A difference of rates in percentage points. One that only just clears zero is not rounded back to it. */
export function points(difference: number): string {
  const size = Math.abs(difference) * 100;
  if (size === 0) return '0';
  return `${difference > 0 ? '+' : '−'}${size < 0.5 ? Number(size.toPrecision(1)) : Math.round(size)}`;
}

export function range([low, high]: [number, number]): string {
  return t(`${points(low)} to ${points(high)}`, `${points(low)} 至 ${points(high)}`);
}

export function count(value: number | undefined): string {
  return value === undefined ? UNKNOWN : Math.round(value).toLocaleString('en-US');
}

export function tokens({ inputTokens, outputTokens }: { inputTokens?: number; outputTokens?: number }): string {
  if (inputTokens === undefined && outputTokens === undefined) return UNKNOWN;
  const [input, output] = [count(inputTokens), count(outputTokens)];
  return t(`${input} in, ${output} out`, `输入 ${input}，输出 ${output}`);
}

export function cost({ costUsd }: { costUsd?: number }): string {
  if (costUsd === undefined) return UNKNOWN;
  return `$${costUsd > 0 && costUsd < 0.095 ? Number(costUsd.toPrecision(2)) : costUsd.toFixed(2)}`;
}

export function duration(milliseconds: number): string {
  const seconds = Math.round(milliseconds / 1000);
  if (seconds < 60) return t(`${(milliseconds / 1000).toFixed(1)} s`, `${(milliseconds / 1000).toFixed(1)} 秒`);
  const minutes = Math.floor(seconds / 60);
  if (minutes < 60) return t(`${minutes} min ${seconds % 60} s`, `${minutes} 分 ${seconds % 60} 秒`);
  const hours = Math.floor(minutes / 60);
  return t(`${hours} h ${minutes % 60} min`, `${hours} 小时 ${minutes % 60} 分`);
}

/** An ISO time, to the minute. */
export function moment(time: string): string {
  return `${time.slice(0, 16).replace('T', ' ')} UTC`;
}
