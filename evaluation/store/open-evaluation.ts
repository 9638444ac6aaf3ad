import { isSame } from '../planning/matching';
import type { Evaluation, EvaluationSetup, Run } from '../records/evaluation';
import { type Slot, slotKey, sortRuns } from '../records/slots';
import { loadRuns, removeRun, saveRun, saveSetup } from './store';

/** An evaluation that is being worked on. Each change is saved at once, so that a kill loses no finished run. */
export class OpenEvaluation {
  setup: EvaluationSetup;
  private readonly runs: Map<string, Run>;

  /** Brings the store into line with `evaluation`. The caller holds the evaluation's lock. */
  constructor(
    private readonly root: string,
    { runs, ...setup }: Evaluation,
  ) {
    this.setup = setup;
    this.runs = new Map(runs.map((run) => [slotKey(run), run]));
    const stored = new Map(loadRuns(root, setup.id).map((run) => [slotKey(run), run]));
    saveSetup(root, setup);
    for (const [key, run] of this.runs) if (!isSame(stored.get(key), run)) this.put(run);
    for (const [key, run] of stored) {
      if (this.runs.has(key)) continue;
      // Another process may have made the run while this one waited for a yes.
      if (run.outcome === 'errored' || run.outcome === 'discarded') this.remove(run);
      else this.runs.set(key, run);
    }
  }

  get(slot: Slot): Run | undefined {
    return this.runs.get(slotKey(slot));
  }

  put(run: Run): void {
    saveRun(this.root, this.setup.id, run);
    this.runs.set(slotKey(run), run);
  }

  remove(slot: Slot): void {
    removeRun(this.root, this.setup.id, slot);
    this.runs.delete(slotKey(slot));
  }

  update(changes: Partial<EvaluationSetup>): void {
    this.setup = { ...this.setup, ...changes };
    saveSetup(this.root, this.setup);
  }

  snapshot(): Evaluation {
    return { ...this.setup, runs: sortRuns(this.runs.values(), this.setup) };
  }
}
