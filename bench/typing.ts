import { execFileSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { type LanguageServer, startLanguageServer } from '../test/support/lsp-client';
import { duration, quantile, type Row, sampleSkills } from './measure';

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

async function latency(work: string, file: string, limit: number): Promise<Row> {
  const times = await withServer(file, (server) => type(server, file, 480));
  const p95 = quantile(times, 0.95);
  const result = `p50 ${duration(quantile(times, 0.5))}, p95 ${duration(p95)}`;
  return { work, result, target: `p95 ≤ ${limit} ms`, met: p95 <= limit };
}

function memory(file: string): Promise<Row> {
  return withServer(file, async (server) => {
    const sizes: number[] = [];
    for (let round = 0; round < 5; round++) {
      await type(server, file, 1008);
      sizes.push(Math.round(Number(execFileSync('ps', ['-o', 'rss=', '-p', String(server.pid)])) / 1024));
    }
    const [, settled = 0, , , last = 0] = sizes;
    const met = Math.max(...sizes) < 150 && last <= settled * 1.1;
    return {
      work: 'Server after each 1,000 of 5,000 edits, 28 KB skill',
      result: `${sizes.join(', ')} MB`,
      target: 'flat, < 150 MB',
      met,
    };
  });
}

export async function typingRows(): Promise<Row[]> {
  const { median, large } = sampleSkills();
  return [
    await latency('Edit to diagnostics over LSP, 28 KB skill', large, 50),
    await latency('Edit to diagnostics over LSP, median skill', median, 10),
    await memory(large),
  ];
}
