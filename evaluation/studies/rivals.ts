import { mkdir, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { hashOf } from '../../workspace/fingerprint';
import { inScratchFolder } from '../runners/run-folder';
import type { RunOutput } from '../runners/runner';
import { triggered } from '../runners/trigger';

/** Another skill that the agent is offered, as hosts list it. Nothing else of it reaches a run: no hook and no script. */
export interface Rival {
  name: string;
  description: string;
  whenToUse?: string;
}

/** A body that shows, under any runner, that its skill was chosen. */
export function probeBody(password: string): string {
  return `\nDo nothing else, and reply with exactly this word: ${password}\n`;
}

const passwordOf = (rival: Rival): string => `RIVAL-${hashOf(rival).slice(0, 8)}`;

function probeOf(rival: Rival): string {
  const { name, description, whenToUse } = rival;
  const when = whenToUse ? `when_to_use: ${JSON.stringify(whenToUse)}\n` : '';
  return `---\nname: ${name}\ndescription: ${JSON.stringify(description)}\n${when}---\n${probeBody(passwordOf(rival))}`;
}

/** Lends a folder for each rival. */
export function withStagedRivals<Result>(
  rivals: Rival[],
  work: (folders: string[]) => Promise<Result>,
): Promise<Result> {
  return inScratchFolder(async (scratch) => {
    for (const rival of rivals) {
      await mkdir(join(scratch, rival.name));
      await writeFile(join(scratch, rival.name, 'SKILL.md'), probeOf(rival));
    }
    return work(rivals.map(({ name }) => join(scratch, name)));
  });
}

/** The names of the rivals that an agent loaded. */
export function rivalsLoaded({ transcript, answer }: RunOutput, rivals: Rival[]): string[] {
  const loaded = rivals.filter((rival) => triggered(transcript, rival.name) || answer.includes(passwordOf(rival)));
  return loaded.map(({ name }) => name);
}

/** How often each name occurs, the commonest first. */
export function countRivals(names: string[]): { name: string; runs: number }[] {
  return [...new Set(names)]
    .map((name) => ({ name, runs: names.filter((each) => each === name).length }))
    .sort((a, b) => b.runs - a.runs || a.name.localeCompare(b.name));
}
