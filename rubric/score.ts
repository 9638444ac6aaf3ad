import type { Dimension, Finding, Score } from './finding';
import type { Translate } from './language';

const WEIGHTS: Record<Dimension, number> = {
  frontmatter: 7,
  workflow: 12,
  'failure-modes': 12,
  checkpoints: 6,
  specificity: 18,
  resources: 4,
  blacklist: 6,
};

export function dimensionName(dimension: Dimension, t: Translate): string {
  return {
    frontmatter: t('Frontmatter', '头部元数据'),
    workflow: t('Workflow', '工作流'),
    'failure-modes': t('Failure modes', '失败处理'),
    checkpoints: t('Checkpoints', '检查点'),
    specificity: t('Specificity', '具体程度'),
    resources: t('Resources', '资源'),
    blacklist: t('Blacklist', '禁止事项'),
  }[dimension];
}

const rounded = (points: number): number => Math.round(points * 100) / 100;

export interface Points {
  points: number;
  outOf: number;
}

/** Adding zero turns a negative zero into zero. */
export const tenths = (points: number): number => Math.round(points * 10) / 10 + 0;

/** The total of some dimensions, to a tenth of a point, wherever it is shown. */
export function totalPoints(parts: Points[]): Points {
  const sum = (key: keyof Points): number => parts.reduce((total, part) => total + part[key], 0);
  // Rounding to hundredths first removes the error of the additions, which depends on their order.
  return { points: tenths(rounded(sum('points'))), outOf: sum('outOf') };
}

function scoreWith(left: Partial<Record<Dimension, number>>): Score {
  const entries = Object.entries(WEIGHTS).map(
    ([dimension, outOf]) => [dimension, { points: left[dimension as Dimension] ?? 0, outOf }] as const,
  );
  return {
    points: rounded(entries.reduce((sum, [, { points }]) => sum + points, 0)),
    outOf: entries.reduce((sum, [, { outOf }]) => sum + outOf, 0),
    dimensions: Object.fromEntries(entries) as Score['dimensions'],
  };
}

/** The score, and the findings with what each really cost: once a dimension is spent, the rest cost nothing. */
export function settleScore(findings: Finding[]): { findings: Finding[]; score: Score } {
  const left = { ...WEIGHTS };
  const settled = findings.map(({ loss, ...finding }): Finding => {
    const points = loss ? Math.min(loss.points, left[loss.dimension]) : 0;
    if (!loss || points <= 0) return finding;
    left[loss.dimension] = rounded(left[loss.dimension] - points);
    return { ...finding, loss: { dimension: loss.dimension, points } };
  });
  return { findings: settled, score: scoreWith(left) };
}

/** A file that cannot be read as a skill earns nothing. */
export function emptyScore(): Score {
  return scoreWith({});
}
