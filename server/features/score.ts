import { type Standing, standingOf } from '../../library/status';
import type { Dimension } from '../../rubric/finding';
import { dimensionName, totalPoints } from '../../rubric/score';
import { t } from '../../workspace/locale';
import type { CheckedSkill } from '../checked-skill';
import type { Breakdown, DimensionScore, Points, RequestParams, Requests } from '../protocol';
import type { Session } from '../session';

function checkedDimension(id: Dimension, skill: CheckedSkill): DimensionScore {
  const deductions = skill.findings.flatMap((finding) => {
    const { message, loss } = finding;
    return loss?.dimension === id ? { message, range: skill.rangeOf(finding), points: loss.points } : [];
  });
  return { id, name: dimensionName(id, t), state: 'checked', ...skill.score.dimensions[id], deductions };
}

function architectureDimension({ architecture }: Standing): DimensionScore {
  const row = { id: 'architecture', name: t('Architecture', '架构'), outOf: 12 };
  if (!architecture) return { ...row, state: 'not-measured', note: t('It takes a judge panel.', '需要由评审团评定。') };
  const { points, stale } = architecture;
  if (stale)
    return { ...row, state: 'stale', note: t('The skill changed since it was judged.', '技能在评审之后有改动。') };
  return { ...row, state: 'measured', points, note: t('From a judge panel.', '由评审团评定。') };
}

function effectDimension({ effect, reason }: Standing): DimensionScore {
  const row = { id: 'effect', name: t('Measured effect', '实测效果'), outOf: 23 };
  if (effect?.stale) return { ...row, state: 'stale', note: reason };
  if (effect?.score) return { ...row, state: 'measured', points: effect.score.points, note: reason };
  const note = effect ? reason : t('It takes runs with and without the skill.', '需要在有、无该技能时分别运行。');
  return { ...row, state: 'not-measured', note };
}

function structureOf({ score: { points, outOf } }: CheckedSkill): Points {
  return { points, outOf };
}

/** It reads the ledger and hashes the skill's files, so it is worked out on request and never while typing. */
function breakdownOf(skill: CheckedSkill): Breakdown {
  const standing = standingOf(skill.path, skill.snapshot.text);
  const firstSix = (Object.keys(skill.score.dimensions) as Dimension[]).filter((id) => id !== 'blacklist');
  const dimensions = [
    ...firstSix.map((id) => checkedDimension(id, skill)),
    architectureDimension(standing),
    effectDimension(standing),
    checkedDimension('blacklist', skill),
  ];
  const total = dimensions.every((dimension) => 'points' in dimension) ? totalPoints(dimensions) : undefined;
  return { structure: structureOf(skill), total, dimensions };
}

export function serveScore({ connection, files }: Session): void {
  const answer = <Method extends keyof Requests>(
    method: Method,
    of: (skill: CheckedSkill) => Requests[Method],
  ): void => {
    connection.onRequest(method, ({ textDocument }: RequestParams): unknown => {
      const skill = files.skill(textDocument.uri);
      return skill ? of(skill) : null;
    });
  };
  answer('skillgauge/score', structureOf);
  answer('skillgauge/breakdown', breakdownOf);
}
