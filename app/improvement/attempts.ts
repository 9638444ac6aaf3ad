import { realpathSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { changeWorkingFiles, type LoopOutcome, outcomeOf } from '../../improvement/files/working-files';
import { loopsIn } from '../../improvement/history';
import type { Loop } from '../../improvement/record';
import { type Card, cardOf } from '../../reports/improvement/card';
import { cardPage } from '../../reports/improvement/html';
import { resultsTsv } from '../../reports/improvement/results-tsv';
import { t } from '../../workspace/locale';
import { gitRoot, projectRoot } from '../../workspace/project';
import { findSkills } from '../../workspace/skills';
import { UserError } from '../../workspace/user-error';

export interface AttemptsRequest {
  /** A skill, or a folder of them. */
  path: string;
  ids?: string[];
}

/** The loops of the skills at or under a path, oldest first, each with its SKILL.md. */
export function loopsUnder(path: string): { loop: Loop; skillFile: string }[] {
  const files = findSkills([path]).files.map((file) => realpathSync.native(file));
  const roots = new Set(files.map((file) => projectRoot(dirname(file))));
  return [...roots]
    .flatMap((root) => {
      const repository = gitRoot(root) ?? root;
      return loopsIn(root).map((loop) => ({ loop, skillFile: join(repository, loop.skill.path) }));
    })
    .filter(({ skillFile }) => files.includes(skillFile))
    .sort((a, b) => a.loop.startedAt.localeCompare(b.loop.startedAt));
}

function chosenLoops({ path, ids }: AttemptsRequest): ReturnType<typeof loopsUnder> {
  const all = loopsUnder(path);
  const withId = (id: string): (typeof all)[number] => {
    const found = all.find(({ loop }) => loop.id === id);
    if (found) return found;
    const known = all.map(({ loop }) => loop.id).join(', ') || '–';
    throw new UserError(
      t(`There is no loop ${id}. The loops are: ${known}`, `没有 id 为 ${id} 的改进。现有：${known}`),
    );
  };
  return ids?.map(withId) ?? all.toReversed();
}

/** The loops with these ids, or else all of them, newest first. */
export function listAttempts(request: AttemptsRequest): LoopOutcome[] {
  return chosenLoops(request).map(({ loop, skillFile }) => outcomeOf(loop, skillFile));
}

/** Puts a loop's changes in the author's files, or takes them out. Without ids, it is the newest loop that has any. */
export function changeFiles(request: AttemptsRequest & { direction: 'apply' | 'undo' }): LoopOutcome[] {
  const offering = chosenLoops(request).filter(({ loop, skillFile }) => outcomeOf(loop, skillFile).presence);
  if (offering.length === 0)
    throw new UserError(
      t('Nothing was kept, so there is nothing to apply or undo.', '没有保留任何改动，无可应用或撤销的内容。'),
    );
  return offering.slice(0, request.ids?.length ?? 1).map(({ loop, skillFile }) => {
    changeWorkingFiles({ root: projectRoot(dirname(skillFile)), skillFile }, loop, request.direction);
    return outcomeOf(loop, skillFile);
  });
}

export function renderAttempts(request: AttemptsRequest): { html: string; cards: Card[] } {
  const loops = listAttempts(request);
  return { html: cardPage(loops), cards: loops.map(cardOf) };
}

/** The text of results.tsv, which lists the oldest first. */
export function exportAttempts(request: AttemptsRequest): string {
  const loops = listAttempts(request);
  return resultsTsv(request.ids ? loops : loops.toReversed());
}
