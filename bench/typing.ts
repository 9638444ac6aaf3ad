import { execFileSync } from 'node:child_process';
import { readFileSync, statSync } from 'node:fs';
import { type LanguageServer, startLanguageServer } from '../test/support/lsp-client';
import { findSkills } from '../workspace/skills';
import { duration, quantile, type Row, repeats } from './measure';
import { kilobytes, sampleSkills, scriptBytes, scriptedTree, withTenfoldBody } from './samples';

const FRAME_MS = 16;
const SENTENCE = ' Then check the result.';

/** Types a sentence at the end of one line after another, and takes it away again. Gives each edit's time. */
async function type(server: LanguageServer, file: string, edits: number): Promise<number[]> {
  const lines = readFileSync(file, 'utf8').split(/\r?\n/);
  const places = lines.flatMap((text, line) => (text.length > 20 ? { line, character: text.length } : []));
  const times: number[] = [];
  for (let count = 0; count < edits; count++) {
    const start = places[(Math.floor(count / (SENTENCE.length + 1)) * 37) % places.length] ?? { line: 0, character: 0 };
    const typed = count % (SENTENCE.length + 1);
    const end = { ...start, character: start.character + typed };
    const change =
      typed < SENTENCE.length
        ? { range: { start: end, end }, text: SENTENCE.charAt(typed) }
        : { range: { start, end }, text: '' };
    const began = performance.now();
    await server.change(file, change);
    await server.diagnostics(file);
    times.push(performance.now() - began);
  }
  return times;
}

async function withServer<Result>(file: string, work: (server: LanguageServer) => Promise<Result>): Promise<Result> {
  const server = await startLanguageServer({}, ['dist/server.js']);
  await server.open(file);
  await server.diagnostics(file);
  return work(server).finally(server.stop);
}

/** `limit` is the most that the 95th percentile may be, in milliseconds. */
async function latency(skill: string, file: string, edits: number, limit?: number): Promise<Row> {
  const times = await withServer(file, (server) => type(server, file, repeats(edits)));
  const p95 = quantile(times, 0.95);
  const result = `p50 ${duration(quantile(times, 0.5))}, p95 ${duration(p95)}`;
  const row = { work: `Edit to diagnostics over LSP, ${skill}`, result, target: '' };
  return limit ? { ...row, target: `p95 ${limit} ms`, met: p95 <= limit } : row;
}

export async function typingRows(): Promise<Row[]> {
  const { median, large } = sampleSkills();
  const tenfold = withTenfoldBody(large);
  const [scripted = ''] = findSkills([scriptedTree()]).files.toSorted((a, b) => scriptBytes(b) - scriptBytes(a));
  const sizeOf = (file: string): string => `${kilobytes(statSync(file).size)} skill`;
  return [
    await latency(sizeOf(large), large, 480, FRAME_MS),
    await latency(sizeOf(tenfold), tenfold, 120, 10 * FRAME_MS),
    await latency('median skill', median, 480, 10),
    await latency(`${sizeOf(scripted)} with ${kilobytes(scriptBytes(scripted))} of scripts`, scripted, 240),
  ];
}

export function memoryRows(): Promise<Row[]> {
  const { large } = sampleSkills();
  return withServer(large, async (server) => {
    // Each sentence is taken away again, so that the next round starts from the saved text.
    const edits = repeats(42) * (SENTENCE.length + 1);
    const sizes: number[] = [];
    for (let round = 0; round < 3; round++) {
      await type(server, large, edits);
      sizes.push(Math.round(Number(execFileSync('ps', ['-o', 'rss=', '-p', String(server.pid)])) / 1024));
    }
    const [, settled = 0, last = 0] = sizes;
    const met = Math.max(...sizes) < 150 && last <= settled * 1.1;
    const work = `The server after each of three rounds of ${edits} edits, 28 KB skill`;
    return [{ work, result: `${sizes.join(', ')} MB`, target: 'flat, under 150 MB', met }];
  });
}
