import { createReadStream, statSync } from 'node:fs';
import { readText, startOf } from '../../workspace/files/text-file';
import { t } from '../../workspace/locale';
import { UserError } from '../../workspace/user-error';

/** Of one line, or of a log that is one JSON document. Either must be in memory whole. */
const MAX_RECORD_MEGABYTES = 32;
const MAX_RECORD_BYTES = MAX_RECORD_MEGABYTES * 1024 * 1024;
const LINE_FEED = 0x0a;

/** An object, a list of them, or `undefined` for text that is neither. */
function parsed(text: string): unknown {
  try {
    return /^[{[]/.test(text) ? JSON.parse(text) : undefined;
  } catch {
    return undefined;
  }
}

/** `node:readline` would gather a line of any length. Here one past the limit comes as `undefined`. */
async function* linesIn(path: string, signal?: AbortSignal): AsyncGenerator<string | undefined> {
  let [pieces, size]: [Buffer[], number] = [[], 0];
  const add = (piece: Buffer): void => {
    size += piece.length;
    if (size > MAX_RECORD_BYTES) pieces = [];
    else pieces.push(piece);
  };
  const take = (): string | undefined => {
    const line = size > MAX_RECORD_BYTES ? undefined : Buffer.concat(pieces).toString().trim();
    [pieces, size] = [[], 0];
    return line;
  };
  for await (const chunk of createReadStream(path, { signal }) as AsyncIterable<Buffer>) {
    let start = 0;
    for (let end = chunk.indexOf(LINE_FEED); end >= 0; end = chunk.indexOf(LINE_FEED, start)) {
      add(chunk.subarray(start, end));
      yield take();
      start = end + 1;
    }
    add(chunk.subarray(start));
  }
  yield take();
}

/** A log that is one JSON document of several lines, or `undefined` for any other. */
function documentAt(path: string, firstLine: string): unknown {
  if (statSync(path).size <= MAX_RECORD_BYTES) return parsed(readText(path).trim());
  if (!/^[{[]$/.test(firstLine)) return undefined;
  throw new UserError(
    t(
      `${path} is one JSON document of over ${MAX_RECORD_MEGABYTES} MB, which is too large to read. Give the agent's own log of JSON lines.`,
      `${path} 是一个超过 ${MAX_RECORD_MEGABYTES} MB 的 JSON 文档，太大而无法读取。请改用智能体自己的 JSON 行日志。`,
    ),
  );
}

/** The records of a log of JSON lines, or of one JSON document. Each that cannot be read comes as `undefined`. */
export async function* recordsOf(path: string, signal?: AbortSignal): AsyncGenerator<unknown> {
  if (startOf(path).includes('\0')) {
    throw new UserError(t(`${path} is not UTF-8 text. Save it as UTF-8.`, `${path} 不是 UTF-8 文本。请另存为 UTF-8。`));
  }
  let isFirst = true;
  for await (const line of linesIn(path, signal)) {
    if (line === '') continue;
    const record = line && parsed(line);
    const whole = isFirst && line && !record ? documentAt(path, line) : undefined;
    yield* [whole ?? record].flat();
    if (whole) return;
    isFirst = false;
  }
}
