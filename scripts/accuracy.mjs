// Precision and recall of the built linter on the labelled corpus, for the part that was tuned on and the part that was not.
//   npm run accuracy -- [--misses] [CORPUS]
import { spawnSync } from 'node:child_process';
import { createHash } from 'node:crypto';
import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { join, relative, resolve, sep } from 'node:path';
import { parseArgs } from 'node:util';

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

function labels(name) {
  const lines = readFileSync(join(corpus, 'labels', name), 'utf8')
    .trimEnd()
    .split(/\r?\n/);
  const [header, ...rows] = lines.map((line) => line.split('\t'));
  return rows.map((cells) => Object.fromEntries(header.map((key, index) => [key, cells[index]])));
}

const lacks = (column) => (row) =>
  row[column] === 'unclear' ? undefined : row.kind === 'workflow' && row[column] === 'absent';
const measured = [
  ['vague-wording', 'vague.tsv', (row) => row.label === 'vague'],
  ['missing-failure-modes', 'skills.tsv', lacks('failure')],
  ['missing-blacklist', 'skills.tsv', lacks('blacklist')],
  ['broken-path', 'paths.tsv', (row) => row.label === 'broken'],
  ['unguarded-destructive-action', 'skills.tsv', (row) => row.risky === 'unguarded'],
];

const findingsByFile = lintCorpus();

function judged(rule, table, isFault) {
  return labels(table)
    .filter((row) => isFault(row) !== undefined)
    .map((row) => {
      const covers = ({ line, endLine }) => !row.line || (line <= Number(row.line) && Number(row.line) <= endLine);
      const reported = findingsByFile.get(row.file).some((finding) => finding.rule === rule && covers(finding));
      return { ...row, expected: isFault(row), reported };
    });
}

function share(rows, test) {
  const count = rows.filter(test).length;
  return `${rows.length > 0 ? (count / rows.length).toFixed(2) : '-'} (${count}/${rows.length})`;
}

const printRow = (...cells) =>
  console.log(
    cells
      .map((cell, index) => cell.padEnd(index ? 16 : 30))
      .join('')
      .trimEnd(),
  );

console.log(`Held out: ${heldOut.join(', ')}\n`);
printRow('rule', 'part', 'precision', 'recall', 'false alarms');
for (const [rule, table, isFault] of measured) {
  const all = judged(rule, table, isFault);
  const tuned = all.filter((row) => !isHeldOut(row));
  for (const [part, rows] of Object.entries({ tuned, 'held out': all.filter(isHeldOut), all })) {
    const precision = share(
      rows.filter((row) => row.reported),
      (row) => row.expected,
    );
    const recall = share(
      rows.filter((row) => row.expected),
      (row) => row.reported,
    );
    printRow(
      rule,
      part,
      precision,
      recall,
      share(
        rows.filter((row) => !row.expected),
        (row) => row.reported,
      ),
    );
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
