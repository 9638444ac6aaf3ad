import { dirname } from 'node:path';
import { useGraph } from '../library/composition/graph';
import { readSummary } from '../library/skill-summary';
import { standingOfSummary } from '../library/status';
import { lint } from '../rubric/lint';
import { isIgnored, lintOptionsFor } from '../workspace/linting/options';
import { loadSettings } from '../workspace/settings/settings';
import { findSkills } from '../workspace/skills';
import { snapshotOf } from '../workspace/snapshot';
import { type Mark, totalOf } from './scorecard';

export interface Ranked {
  file: string;
  name: string;
  /** The total over the dimensions that have a current measurement. */
  score: Mark;
}

/** Ranks a library's skills without running anything: harmful ones first, then by their share of the points. */
export function weakestFirst(folder: string): Ranked[] {
  const files = findSkills([folder]).files.filter((file) => !isIgnored(file, loadSettings(dirname(file))));
  const summaries = files.map((file) => readSummary(file));
  const graph = useGraph(summaries);
  return summaries
    .map((summary) => {
      const { file, name, text } = summary;
      const { status, effect, architecture } = standingOfSummary(summary, graph);
      const score = totalOf({
        ...lint(snapshotOf(file, text), lintOptionsFor(loadSettings(dirname(file)))).score.dimensions,
        effect: effect?.stale ? undefined : effect?.score,
        architecture: architecture?.stale ? undefined : architecture,
      });
      return { file, name, score, rank: status === 'harmful' ? -1 : score.points / score.outOf };
    })
    .sort((a, b) => a.rank - b.rank);
}
