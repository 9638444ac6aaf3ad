import { existsSync } from 'node:fs';
import { availableParallelism, cpus } from 'node:os';
import { evaluatingRows } from './evaluating';
import { extensionRows } from './extension';
import { lintingRows, scalingRows } from './linting';
import type { Row } from './measure';
import { corpus } from './samples';
import { tracingRows } from './tracing';
import { memoryRows, typingRows } from './typing';

const PARTS = {
  linting: lintingRows,
  typing: typingRows,
  scaling: scalingRows,
  memory: memoryRows,
  extension: extensionRows,
  evaluating: evaluatingRows,
  tracing: tracingRows,
};

function table(rows: Row[]): string {
  const header = ['Work', 'Result', ...Object.keys(rows[0]?.beside ?? {}), 'Target', 'Met'];
  const body = rows.map(({ work, result, beside = {}, target, met }) => [
    work,
    result,
    ...Object.values(beside),
    target,
    met === undefined ? '' : met ? 'yes' : '**no**',
  ]);
  return [header, header.map(() => '---'), ...body].map((cells) => `| ${cells.join(' | ')} |`).join('\n');
}

if (!existsSync(corpus)) {
  console.error(`${corpus} is absent, so the benchmark is skipped. SKILLGAUGE_CORPUS can name any tree of skills.`);
  process.exit(0);
}
const chosen = process.argv.slice(2).filter((argument) => argument !== '--short');
if (chosen.some((name) => !(name in PARTS))) {
  console.error(`The parts are ${Object.keys(PARTS).join(', ')}.`);
  process.exit(2);
}
console.log(`${availableParallelism()} cores of ${cpus()[0]?.model}, Node ${process.version}`);
for (const [name, rows] of Object.entries(PARTS)) {
  if (chosen.length === 0 || chosen.includes(name)) console.log(`\n${table(await rows())}`);
}
