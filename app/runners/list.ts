import { chosenRunner } from '../../evaluation/runners/choice';
import { discoverRunners, type FoundRunner } from '../../evaluation/runners/discovery';
import type { RunnerChoice } from '../../workspace/settings/runner';
import { loadSettings } from '../../workspace/settings/settings';

export interface RunnerListing {
  /** The runner of `skillgauge.json`, where it names one. */
  configured?: RunnerChoice & { judge?: RunnerChoice };
  found: FoundRunner[];
}

export async function listRunners({ folder }: { folder: string }): Promise<RunnerListing> {
  const choice = chosenRunner({}, folder)?.choice;
  const configured = choice && { ...choice, judge: loadSettings(folder).runner.judge };
  return { configured, found: await discoverRunners() };
}
