import { existsSync } from 'node:fs';
import { availableParallelism, cpus } from 'node:os';
import { evaluatingRows } from './evaluating';
import { extensionRows } from './extension';
import { lintingRows } from './linting';
import { corpus } from './measure';
import { tracingRows } from './tracing';
import { typingRows } from './typing';

const PARTS = {
  typing: typingRows,
  linting: lintingRows,
  evaluating: evaluatingRows,
  tracing: tracingRows,
  extension: extensionRows,
};

if (!existsSync(corpus)) {
  console.error(`${corpus} is absent, so the benchmark is skipped. SKILLGAUGE_CORPUS can name any tree of skills.`);
  process.exit(0);
}
const chosen = process.argv.slice(2);
console.log(`${availableParallelism()} cores of ${cpus()[0]?.model}, Node ${process.version}\n`);
console.log('| Work | Result | Target | Met |\n|---|---|---|---|');
for (const [name, rows] of Object.entries(PARTS)) {
  if (chosen.length > 0 && !chosen.includes(name)) continue;
  for (const { work, result, target, met } of await rows()) {
    console.log(`| ${work} | ${result} | ${target} | ${met === undefined ? '' : met ? 'yes' : '**no**'} |`);
  }
}
