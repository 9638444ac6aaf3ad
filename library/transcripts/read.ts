import { statSync } from 'node:fs';
import { readText } from '../../workspace/files/text-file';
import { t } from '../../workspace/locale';
import { kindOf } from '../../workspace/skills';
import { UserError } from '../../workspace/user-error';
import { atifTranscript } from './atif';
import { claudeTranscript } from './claude';
import { codexTranscript } from './codex';
import { geminiTranscript } from './gemini';
import { plainTranscript } from './plain';
import type { Transcript } from './turn';

const MAX_MEGABYTES = 100;
const LINES_NAMED = 5;
const STARTS_AS_JSON = /^[\s[]*\{/;

function objectsIn(text: string): unknown[] {
  try {
    return [JSON.parse(text)].flat().filter((value) => typeof value === 'object' && value !== null);
  } catch {
    return [];
  }
}

/** The records of one JSON value or of JSON lines, and the lines that should have held one. None for other text. */
function recordsIn(text: string): { records: unknown[]; damaged: number[] } {
  const whole = objectsIn(text);
  if (whole.length > 0) return { records: whole, damaged: [] };
  const lines = text
    .split(/\r\n?|\n/)
    .map((line, index) => ({ line: line.trim(), number: index + 1 }))
    .filter(({ line }) => line && !/^(?:```|~~~)/.test(line))
    .map(({ line, number }) => ({ number, found: line.startsWith('{') ? objectsIn(line) : [] }));
  const damaged = lines.filter(({ found }) => found.length === 0).map(({ number }) => number);
  return { records: damaged.length * 2 <= lines.length ? lines.flatMap(({ found }) => found) : [], damaged };
}

/** Tells the formats apart by shape. JSON of no known shape has no turns: it is never taken for someone's words. */
export function parseTranscript(text: string): Transcript {
  const { records, damaged } = recordsIn(text);
  const readings = [codexTranscript, claudeTranscript, geminiTranscript, atifTranscript].map((read) => read(records));
  const fullest = readings.reduce((best, each) => (each.turns.length > best.turns.length ? each : best));
  // A conversation may be mostly the JSON that someone pasted into it.
  if (fullest.turns.length === 0 && !STARTS_AS_JSON.test(text)) return plainTranscript(text);
  return damaged.length > 0 ? { ...fullest, damaged } : fullest;
}

/** `warning` names the lines that were passed over. */
export function readTranscript(path: string): Transcript & { warning?: string } {
  if (kindOf(path) !== 'file') throw new UserError(t(`There is no transcript at ${path}.`, `${path} 处没有会话记录。`));
  if (statSync(path).size > MAX_MEGABYTES * 1024 * 1024) {
    throw new UserError(
      t(
        `${path} is larger than ${MAX_MEGABYTES} MB. Copy the part that matters to a file of its own.`,
        `${path} 超过了 ${MAX_MEGABYTES} MB。请把需要的部分复制到单独的文件中。`,
      ),
    );
  }
  const text = readText(path);
  if (text.includes('\0')) {
    throw new UserError(t(`${path} is not UTF-8 text. Save it as UTF-8.`, `${path} 不是 UTF-8 文本。请另存为 UTF-8。`));
  }
  const transcript = parseTranscript(text);
  const { damaged, turns } = transcript;
  if (!damaged) return transcript;
  if (turns.length === 0) throw new UserError(t(`${path} is not valid JSON.`, `${path} 不是有效的 JSON。`));
  const lines = damaged.slice(0, LINES_NAMED).join(', ') + (damaged.length > LINES_NAMED ? ', …' : '');
  const warning = t(
    `${path}: passed over what is not valid JSON, on these lines: ${lines}.`,
    `${path}：第 ${lines} 行不是有效的 JSON，已跳过。`,
  );
  return { ...transcript, warning };
}
