import { readText } from '../../workspace/files/text-file';
import type { EvaluationDesign, RelatedSkills } from '../planning/design';
import { type Need, skillNeeds } from './need';

/**
 * The needs that may excuse a failed run. They leave out what a change made a script need without a word in
 * SKILL.md, such as a misspelt import: a run that fails for that shows a broken skill, and not a poor harness.
 */
export function excusableNeeds({ experiment, skillFile }: EvaluationDesign, related: RelatedSkills): Need[] {
  const needs = skillNeeds(skillFile, related);
  if (experiment.kind !== 'change' || !experiment.earlier) return needs;
  const known = [...[...experiment.earlier.values()].map(({ content }) => content), readText(skillFile)];
  const isKnown = (need: Need): boolean =>
    known.some((text) => text.includes(need.name) || ('module' in need && text.includes(need.module)));
  const ofUsedSkills = related.used.flatMap((file) => skillNeeds(file, { ...related, used: [] }));
  return [...needs.filter(isKnown), ...ofUsedSkills];
}
