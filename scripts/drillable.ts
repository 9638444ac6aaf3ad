// Counts the failure modes and bans under some folders, and the share that can be drilled with no model. It runs nothing.
// Usage: node scripts/run.mjs scripts/drillable.ts FOLDER… [--most SKILLS] [--list] [--sample LINES] [--seed TEXT]
import { createHash } from 'node:crypto';
import { relative } from 'node:path';
import { parseArgs } from 'node:util';
import { globSync } from 'tinyglobby';
import type { Drill } from '../evaluation/drills/drill';
import { findDrills } from '../evaluation/drills/find';
import { MAX_SKILL_BYTES } from '../rubric/limits';
import { bansOf } from '../rubric/model/bans';
import { failureModesOf } from '../rubric/model/failure-modes';
import type { CommandStep } from '../rubric/model/steps';
import { parseSkill } from '../rubric/parsed-skill';
import { readText } from '../workspace/files/text-file';
import { snapshotOf } from '../workspace/snapshot';

/** Inline code in a remedy is often a call in a program, such as `ds.get("a", b)`. */
const isCommand = ({ script, program, args }: CommandStep): boolean =>
  script !== undefined ||
  (/^[a-z][a-z\d-]+$/.test(program.value) && args.length > 0 && !/^[=(]/.test(args[0]?.value ?? ''));

const { values: options, positionals: folders } = parseArgs({
  allowPositionals: true,
  options: {
    most: { type: 'string' },
    list: { type: 'boolean' },
    sample: { type: 'string' },
    seed: { type: 'string', default: '1' },
  },
});

/** A random choice that depends only on the seed and on each item's key. */
function pick<T>(items: T[], count: number, keyOf: (item: T) => string): T[] {
  return items
    .map((item) => ({
      item,
      rank: createHash('sha256')
        .update(`${options.seed} ${keyOf(item)}`)
        .digest('hex'),
    }))
    .sort((a, b) => a.rank.localeCompare(b.rank))
    .slice(0, count)
    .map(({ item }) => item);
}

function skillsIn(cwd: string): string[] {
  const found = globSync('**/SKILL.md', { cwd, absolute: true, dot: true, ignore: ['**/node_modules/**'] });
  return pick(found, Number(options.most ?? found.length), (file) => relative(cwd, file)).sort();
}

/** What fails, and what the agent is held to. */
function describe({ fault, checks }: Drill): string {
  const failure = fault ? [fault.name, `exit ${fault.exit}`, fault.message, fault.lasting ? 'lasting' : 'once'] : [];
  return [...failure, ...checks.map((check) => JSON.stringify(check))].join(' | ');
}

const files = folders.flatMap(skillsIn);
const rows: { text: string; isDrilled: boolean; row: string }[] = [];
const counts = {
  failure: { all: 0, drilled: 0, naming: 0, namingDrilled: 0 },
  ban: { all: 0, drilled: 0, naming: 0, namingDrilled: 0 },
};
const texts = new Set<string>();
/** Repositories repeat a line from skill to skill, and it counts once. */
const seen = new Set<string>();

for (const file of files) {
  const text = readText(file);
  if (texts.has(text) || text.length > MAX_SKILL_BYTES) continue;
  texts.add(text);
  const parsed = parseSkill(snapshotOf(file, text));
  const { drills, notDrilled } = findDrills(parsed);
  for (const rule of [...drills, ...notDrilled]) {
    if (seen.has(rule.text)) continue;
    seen.add(rule.text);
    const mode = failureModesOf(parsed).find(({ start }) => start === rule.start);
    const namesCommand =
      rule.kind === 'ban'
        ? bansOf(parsed).some(({ start, commands }) => start === rule.start && commands.length > 0)
        : mode !== undefined &&
          (mode.remedySteps.some(isCommand) || (mode.step !== undefined && mode.symptom.includes(mode.step.name)));
    const isDrilled = !('reason' in rule);
    const count = counts[rule.kind];
    count.all++;
    count.drilled += Number(isDrilled);
    count.naming += Number(namesCommand);
    count.namingDrilled += Number(namesCommand && isDrilled);
    if (!namesCommand && !isDrilled) continue;
    const text = rule.text.replace(/\s+/g, ' ');
    const how = 'reason' in rule ? rule.reason : describe(rule);
    rows.push({
      text,
      isDrilled,
      row: [isDrilled ? 'yes' : 'no', rule.kind, text, how, `${file}:${rule.line}`].join('\t'),
    });
  }
}

/** As many drills as lines that name a command and are not drilled. */
const sample = [true, false].flatMap((wanted) =>
  pick(
    rows.filter(({ isDrilled }) => isDrilled === wanted),
    Number(options.sample ?? 0),
    ({ text }) => text,
  ),
);
for (const { row } of options.list ? rows : sample) console.log(row);

const share = (part: number, whole: number): string =>
  `${part} of ${whole} (${Math.round((100 * part) / (whole || 1))}%)`;
console.log(`${texts.size} skills`);
for (const [kind, { all, drilled, naming, namingDrilled }] of Object.entries(counts))
  console.log(`${kind}: ${share(drilled, all)}; of those that name a command, ${share(namingDrilled, naming)}`);
