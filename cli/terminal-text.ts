/** Users' and models' text, with the control characters that would steer a terminal made visible. */
export function printable(text: string): string {
  return text.replace(/\r\n/g, '\n').replace(/(?![\n\t])\p{Cc}/gu, '\uFFFD');
}

/** Writes a command's result to standard output. */
export function print(text: string): void {
  process.stdout.write(`${printable(text)}\n`);
}

export function printJson(value: unknown): void {
  process.stdout.write(`${JSON.stringify(value, null, 2)}\n`);
}

/** Writes progress, a question or an error to standard error. */
export function printAside(text: string): void {
  process.stderr.write(`${printable(text)}\n`);
}
