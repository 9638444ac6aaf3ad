import { env } from 'vscode';

const signed = new Intl.NumberFormat('en', { signDisplay: 'exceptZero', maximumSignificantDigits: 2 });

/** A difference of rates in percentage points. One that only just clears zero does not read as zero. */
export function points(rate: number): string {
  return signed.format(Math.abs(rate) < 0.005 ? rate * 100 : Math.round(rate * 100));
}

export function localTime(time: string): string {
  return new Date(time).toLocaleString(env.language, { dateStyle: 'medium', timeStyle: 'short' });
}
