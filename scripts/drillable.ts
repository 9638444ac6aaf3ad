// Counts the failure modes and bans under some folders, and the share that can be drilled with no model. It runs nothing.
// Usage: node scripts/run.mjs scripts/drillable.ts FOLDER… [--list]
import { globSync } from 'tinyglobby';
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

const args = process.argv.slice(2);
const files = args
  .filter((arg) => arg !== '--list')
  .flatMap((cwd) => globSync('**/SKILL.md', { cwd, absolute: true, dot: true, ignore: ['**/node_modules/**'] }));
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
    if (!args.includes('--list') || !(namesCommand || isDrilled)) continue;
    const how =
      'reason' in rule
        ? rule.reason
        : [rule.fault?.name, rule.fault?.message, ...rule.checks.map(({ type }) => type)].join(' | ');
    console.log(
      [isDrilled ? 'yes' : 'no', rule.kind, rule.text.replace(/\s+/g, ' '), how, `${file}:${rule.line}`].join('\t'),
    );
  }
}

const share = (part: number, whole: number): string =>
  `${part} of ${whole} (${Math.round((100 * part) / (whole || 1))}%)`;
console.log(`${texts.size} skills`);
for (const [kind, { all, drilled, naming, namingDrilled }] of Object.entries(counts))
  console.log(`${kind}: ${share(drilled, all)}; of those that name a command, ${share(namingDrilled, naming)}`);
