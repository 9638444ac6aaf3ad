// How often `script-mismatch` finds a flag that is renamed in a skill's text, and how many untouched skills it reports.
//   npm run renamed-flags -- [--misses] TREE…
import { posix } from 'node:path';
import { parseArgs } from 'node:util';
import { lint } from '../../rubric/lint';
import { shippedFiles } from '../../rubric/resources/locate';
import { RULE_IDS } from '../../rubric/rules/ids';
import type { SkillSnapshot } from '../../rubric/snapshot';
import { findSkills } from '../../workspace/skills';
import { snapshotOf } from '../../workspace/snapshot';

const FLAGS_A_SKILL = 3;
const rules = Object.fromEntries(RULE_IDS.filter((id) => id !== 'script-mismatch').map((id) => [id, 'off' as const]));
const messagesOn = (skill: SkillSnapshot): string[] => lint(skill, { rules }).findings.map(({ message }) => message);

/** Flags after a shipped script's name. They are found without the linter's model, so that what it overlooks counts. */
function flagsIn({ text, files }: SkillSnapshot): { flag: string; at: number }[] {
  const scripts = shippedFiles(files).filter(
    (path) => /\.(?:py|sh|[cm]?[jt]s)$/.test(path) && files.read(path)?.trim(),
  );
  const names = new Set(scripts.map((path) => posix.basename(path)));
  const calls = [...text.matchAll(/([\w.-]+\.(?:py|sh|[cm]?[jt]s))"? (?:\\\r?\n|[^\n`|;&#])*/g)].filter(
    ([, name = '']) => names.has(name),
  );
  const flags = calls.flatMap((call) =>
    [...call[0].matchAll(/(?<=[ [])--(?!help)[a-z][\w-]+/g)].map(({ 0: flag, index }) => ({
      flag,
      at: call.index + index,
    })),
  );
  const distinct = [...new Map(flags.map((found) => [found.flag, found])).values()];
  return distinct.filter((_, index) => index % Math.ceil(distinct.length / FLAGS_A_SKILL) === 0);
}

/** As a flag drifts in real life: a word more, a word in front, or a slip. */
const RENAMINGS = [
  (flag: string): string => `${flag}-name`,
  (flag: string): string => flag.replace('--', '--use-'),
  (flag: string): string => `${flag}${flag.at(-1)}`,
];

const { values, positionals } = parseArgs({ options: { misses: { type: 'boolean' } }, allowPositionals: true });
const count = { skills: 0, withFlags: 0, reported: 0, reportedWithFlags: 0, renamed: 0, found: 0 };
for (const file of findSkills(positionals).files) {
  const skill = snapshotOf(file);
  const flags = flagsIn(skill);
  const isReported = messagesOn(skill).length > 0;
  count.skills++;
  count.withFlags += Number(flags.length > 0);
  count.reported += Number(isReported);
  count.reportedWithFlags += Number(isReported && flags.length > 0);
  for (const { flag, at } of flags) {
    const renamed = RENAMINGS[count.renamed++ % RENAMINGS.length]?.(flag) ?? flag;
    const text = skill.text.slice(0, at) + renamed + skill.text.slice(at + flag.length);
    if (messagesOn({ ...skill, text }).some((message) => message.includes(`\`${renamed}\``))) count.found++;
    else if (values.misses) console.log(`${file}:${text.slice(0, at).split('\n').length} ${renamed}`);
  }
}
const share = (part: number, whole: number): string =>
  `${part} of ${whole} (${((100 * part) / Math.max(whole, 1)).toFixed(1)}%)`;
console.log(`Renamed flags found: ${share(count.found, count.renamed)}`);
console.log(`Untouched skills reported: ${share(count.reported, count.skills)}`);
console.log(`Of those that pass a flag to a script: ${share(count.reportedWithFlags, count.withFlags)}`);
