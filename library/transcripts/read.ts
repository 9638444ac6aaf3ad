import { statSync } from 'node:fs';
import { t } from '../../workspace/locale';
import { Refusal } from '../../workspace/refusal';
import { kindOf } from '../../workspace/skills';
import { readText } from '../../workspace/text-file';
import { claudeTranscript } from './claude';
import { codexTranscript } from './codex';
import { geminiTranscript } from './gemini';
import { plainTranscript } from './plain';
import type { Transcript } from './turn';

const MAX_MEGABYTES = 100;

function objectsIn(text: string): unknown[] {
  try {
    return [JSON.parse(text)].flat().filter((value) => typeof value === 'object' && value !== null);
  } catch {
    return [];
  }
}

/** The records of one JSON value or of JSON lines, of which the last may be half written. None for other text. */
function recordsIn(text: string): unknown[] {
  const whole = objectsIn(text);
  if (whole.length > 0) return whole;
  const lines = text.split(/[\r\n]+/).filter((line) => line.trim());
  const parsed = lines.filter((line) => line.trimStart().startsWith('{')).flatMap(objectsIn);
  return parsed.length * 2 >= lines.length ? parsed : [];
}

/** Tells the formats apart by shape. JSON of no known shape has no turns: it is never taken for someone's words. */
export function parseTranscript(text: string): Transcript {
  const records = recordsIn(text);
  if (records.length === 0) return plainTranscript(text);
  const readings = [codexTranscript, claudeTranscript, geminiTranscript].map((read) => read(records));
  const fullest = readings.reduce((best, each) => (each.turns.length > best.turns.length ? each : best));
  // A conversation may be mostly the JSON that someone pasted into it.
  return fullest.turns.length > 0 || /^\s*[{[]/.test(text) ? fullest : plainTranscript(text);
}

export function readTranscript(path: string): Transcript {
  if (kindOf(path) !== 'file') throw new Refusal(t(`There is no transcript at ${path}.`, `${path} 处没有会话记录。`));
  if (statSync(path).size > MAX_MEGABYTES * 1024 * 1024) {
    throw new Refusal(
      t(
        `${path} is larger than ${MAX_MEGABYTES} MB. Copy the part that matters to a file of its own.`,
        `${path} 超过了 ${MAX_MEGABYTES} MB。请把需要的部分复制到单独的文件中。`,
      ),
    );
  }
  const text = readText(path);
  if (text.includes('\0')) {
    throw new Refusal(t(`${path} is not UTF-8 text. Save it as UTF-8.`, `${path} 不是 UTF-8 文本。请另存为 UTF-8。`));
  }
  return parseTranscript(text);
}
