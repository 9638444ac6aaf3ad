import { dirname } from 'node:path';
import { cardOf } from '../library/card';
import { useGraph } from '../library/composition/graph';
import { standingOfCard } from '../library/status';
import { lint } from '../rubric/lint';
import { isIgnored, lintOptionsFor } from '../workspace/lint-options';
import { loadSettings } from '../workspace/settings/settings';
import { findSkills } from '../workspace/skills';
import { snapshotOf } from '../workspace/snapshot';
import { type Mark, totalOf } from './scorecard';

export interface Ranked {
  file: string;
  name: string;
  /** Over the dimensions that are known of it now. */
  score: Mark;
}

/** A library's skills: those measured to do harm, then the rest by their share of the points. It runs nothing. */
export function weakestFirst(folder: string): Ranked[] {
  const files = findSkills([folder]).files.filter((file) => !isIgnored(file, loadSettings(dirname(file))));
  const cards = files.map((file) => cardOf(file));
  const graph = useGraph(cards);
  return cards
    .map((card) => {
      const { file, name, text } = card;
      const { status, effect, architecture } = standingOfCard(card, graph);
      const score = totalOf({
        ...lint(snapshotOf(file, text), lintOptionsFor(loadSettings(dirname(file)))).score.dimensions,
        effect: effect?.stale ? undefined : effect?.score,
        architecture: architecture?.stale ? undefined : architecture,
      });
      return { file, name, score, rank: status === 'harmful' ? -1 : score.points / score.outOf };
    })
    .sort((a, b) => a.rank - b.rank);
}
