const CONTROL = /(?![\n\t])\p{Cc}/gu;
/** A CI runner obeys a line of its log that starts with `::`, or holds `##[`. */
const WORKFLOW_COMMAND = /^[^\S\n]*:(?=:)|#(?=#(?:vso)?\[)/gm;

/** Users' and models' text, without what would steer a terminal or a CI runner. */
export function printable(text: string): string {
  return text.replace(/\r\n/g, '\n').replace(CONTROL, '\uFFFD').replace(WORKFLOW_COMMAND, '$&\u200B');
}

/** Writes a command's result to standard output. */
export function print(text: string): void {
  process.stdout.write(`${printable(text)}\n`);
}

export function printJson(value: unknown): void {
  process.stdout.write(`${JSON.stringify(value, null, 2).replace(WORKFLOW_COMMAND, '\\u0023')}\n`);
}

/** Prints a result as JSON if that format was chosen, and otherwise as its text. */
export function printResult({ format }: { format: string }, result: unknown, text: () => string): void {
  if (format === 'json') printJson(result);
  else print(text());
}

/** Writes progress, a question or an error to standard error. */
export function printAside(text: string): void {
  process.stderr.write(`${printable(text)}\n`);
}
