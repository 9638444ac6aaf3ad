// Precision and recall of the built linter on the labelled corpus, for the part that was tuned on and the part that was not.
//   npm run accuracy -- [--misses] [CORPUS]
import { spawnSync } from 'node:child_process';
import { createHash } from 'node:crypto';
import { existsSync, readdirSync } from 'node:fs';
import { join, relative, resolve, sep } from 'node:path';
import { parseArgs } from 'node:util';
import { LABELLED_RULES, labelledRows, reports, share } from './tuning/labels.mjs';

const { values, positionals } = parseArgs({ options: { misses: { type: 'boolean' } }, allowPositionals: true });
const corpus = resolve(positionals[0] ?? '../shared/corpus');
const skillsFolder = join(corpus, 'skills');
if (!existsSync(skillsFolder)) {
  console.error(`There is no corpus at ${corpus}. Name its folder: npm run accuracy -- FOLDER`);
  process.exit(2);
}

const hash = (name) => createHash('sha256').update(name).digest('hex');
const heldOut = readdirSync(skillsFolder)
  .sort((a, b) => hash(a).localeCompare(hash(b)))
  .filter((_, index) => index % 3 === 0);
const isHeldOut = ({ file }) => heldOut.includes(file.split('/')[0]);

function lintCorpus() {
  const command = ['dist/cli.js', 'lint', skillsFolder, '--format', 'json'];
  const { stdout, stderr, status } = spawnSync(process.execPath, command, { encoding: 'utf8', maxBuffer: 2 ** 28 });
  if (status !== 0 && status !== 1) throw new Error(stderr);
  const nameOf = (path) => relative(skillsFolder, path).replaceAll(sep, '/');
  return new Map(JSON.parse(stdout).skills.map(({ path, findings }) => [nameOf(path), findings]));
}

const findingsByFile = lintCorpus();

const printRow = (...cells) =>
  console.log(
    cells
      .map((cell, index) => cell.padEnd(index ? 16 : 30))
      .join('')
      .trimEnd(),
  );

console.log(`Held out: ${heldOut.join(', ')}\n`);
printRow('rule', 'part', 'warnings right', 'precision', 'recall', 'false alarms');
for (const rule of LABELLED_RULES) {
  const all = labelledRows(corpus, rule).map((row) => {
    const findings = findingsByFile.get(row.file).filter((finding) => finding.rule === rule && reports(finding, row));
    return { ...row, reported: findings.length > 0, warned: findings.some(({ severity }) => severity !== 'info') };
  });
  const tuned = all.filter((row) => !isHeldOut(row));
  for (const [part, rows] of Object.entries({ tuned, 'held out': all.filter(isHeldOut), all })) {
    const [warned, reported, expected] = ['warned', 'reported', 'expected'].map((key) => (row) => row[key]);
    const sound = rows.filter((row) => !row.expected);
    const precisions = [warned, reported].map((test) => share(rows.filter(test), expected));
    printRow(rule, part, ...precisions, share(rows.filter(expected), reported), share(sound, reported));
  }
  // The held-out part's misses are never listed: whoever reads them has begun to tune on it.
  for (const { expected, reported, file, line = 1 } of values.misses ? tuned : []) {
    if (expected !== reported) console.log(`    ${expected ? 'missed' : 'false '} ${file}:${line}`);
  }
}

const anthropic = [...findingsByFile].filter(([file]) => file.startsWith('anthropics+'));
const loud = anthropic.flatMap(([, findings]) => findings).filter(({ severity }) => severity !== 'info');
console.log(
  `\nErrors and warnings in each of Anthropic's ${anthropic.length} skills: ${(loud.length / anthropic.length).toFixed(2)}`,
);
