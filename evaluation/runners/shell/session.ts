import { PassThrough } from 'node:stream';
import { LONGEST_TIMER_MS, type ProcessRequest, runProcess } from '../../../workspace/process';
import type { CommandResult } from './shell';

const KEPT_BYTES = 120_000;
const LARGEST_FILE_KB = 512 * 1024;
const ALL_OUTPUT_BYTES = 256 * 1024 * 1024;
const REPLY = /^(\d+) ([\w+/=]*)$/;

/**
 * Runs each command that arrives on standard input, and answers with a line: its exit code and its output in base64.
 * The output goes through a file, so that a server left in the background holds no pipe open.
 */
export const COMMAND_LOOP = `ulimit -c 0; ulimit -f ${LARGEST_FILE_KB} 2>/dev/null
while IFS= read -r -d '' __command; do
  __log="$TMPDIR/.output-$((++__count))"
  (eval "$__command") </dev/null >"$__log" 2>&1
  printf '%s ' $?
  if [ $(wc -c <"$__log") -le ${2 * KEPT_BYTES} ]; then cat "$__log"
  else head -c ${KEPT_BYTES} "$__log"; tail -c ${KEPT_BYTES} "$__log"; fi | base64 | tr -d '\\r\\n'
  rm -f "$__log"
  echo
done`;

/** One `COMMAND_LOOP`, so that a run's temporary files and background processes last from one command to the next. */
export class Session {
  private readonly input = new PassThrough();
  private readonly stop = new AbortController();
  private readonly ended: Promise<CommandResult>;
  private reply?: (result: CommandResult) => void;
  isOpen = true;

  constructor(program: Pick<ProcessRequest, 'argv' | 'cwd' | 'env'>) {
    const onLine = (line: string): undefined => {
      const [, code, encoded = ''] = REPLY.exec(line) ?? [];
      if (code) this.reply?.({ exitCode: Number(code), output: Buffer.from(encoded, 'base64').toString() });
    };
    const limits = { timeoutMs: LONGEST_TIMER_MS, maxOutputBytes: ALL_OUTPUT_BYTES, signal: this.stop.signal };
    this.ended = runProcess({ ...program, ...limits, input: this.input, onLine })
      .then(
        ({ stderr }) => stderr,
        () => '',
      )
      .then((said) => {
        this.isOpen = false;
        return { exitCode: 1, output: `The shell ended. ${said}`.trim() };
      });
  }

  async exec(command: string, signal: AbortSignal): Promise<CommandResult> {
    signal.throwIfAborted();
    const abort = (): void => this.stop.abort();
    signal.addEventListener('abort', abort);
    const replied = new Promise<CommandResult>((resolve) => {
      this.reply = resolve;
    });
    this.input.write(`${command.replaceAll('\0', '')}\0`);
    const result = await Promise.race([replied, this.ended]);
    this.reply = undefined;
    signal.removeEventListener('abort', abort);
    signal.throwIfAborted();
    return result;
  }

  async close(): Promise<void> {
    this.input.end();
    if (this.reply) this.stop.abort();
    await this.ended;
  }
}
