import { declarationsOf } from '../../rubric/model/declarations';
import { parseSkill } from '../../rubric/parsed-skill';
import type { SkillFiles } from '../../workspace/content/skill-files';
import { snapshotOf } from '../../workspace/snapshot';
import type { EvaluationDesign, RelatedSkills } from '../planning/design';
import { type Need, skillNeeds } from './need';

/** A line that imports or installs something, or an entry of a manifest. Elsewhere `request` or `helper` is just a word. */
const NAMES_PACKAGE =
  /\b(import|install|require[sd]?|requirements|dependenc\w+|needs|compatibility)\b|依赖|安装|需要|^\W*[\w@./-]+(\W*$|\[|\s*[=<>~]|":)/i;

const hasWord = (line: string, word: string): boolean =>
  line.split(/[^\w@/-]+/).some((each) => each.toLowerCase() === word.toLowerCase());

function isNamedIn(lines: string[], need: Need): boolean {
  if (need.kind === 'host') return lines.some((line) => line.includes(need.name));
  if (need.kind !== 'package') return lines.some((line) => hasWord(line, need.name));
  return lines.some((line) => (hasWord(line, need.name) || hasWord(line, need.module)) && NAMES_PACKAGE.test(line));
}

/** A module that was deleted or renamed leaves an import that looks like a package's. */
function wasOwnModule(earlier: SkillFiles, need: Need): boolean {
  const isModule = (path: string): boolean => 'module' in need && path.split(/\/|\.py$/).includes(need.module);
  return [...earlier.keys()].some((path) => path.endsWith('.py') && isModule(path));
}

/**
 * The needs that may excuse a failed run. They leave out what a change made a script need without declaring it, such as
 * a misspelt import: a run that fails for that shows a broken skill, and not a poor harness.
 */
export function excusableNeeds({ experiment, skillFile }: EvaluationDesign, related: RelatedSkills): Need[] {
  const needs = skillNeeds(skillFile, related);
  const earlier = experiment.kind === 'change' && experiment.earlier;
  if (!earlier) return needs;
  const texts = [
    ...[...earlier.values()].map(({ content }) => content),
    declarationsOf(parseSkill(snapshotOf(skillFile))),
  ];
  const lines = texts.flatMap((text) => text.toString().split('\n'));
  const ofUsedSkills = related.used.flatMap((file) => skillNeeds(file, { ...related, used: [] }));
  return [...needs.filter((need) => isNamedIn(lines, need) && !wasOwnModule(earlier, need)), ...ofUsedSkills];
}
