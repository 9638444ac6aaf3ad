import { existsSync, realpathSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { loopsIn } from '../../improvement/history';
import type { Loop } from '../../improvement/record';
import { type Card, cardOf } from '../../reports/improvement/card';
import { cardPage } from '../../reports/improvement/html';
import { resultsTsv } from '../../reports/improvement/results-tsv';
import { t } from '../../workspace/locale';
import { ancestors, projectRoot } from '../../workspace/project';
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
      // Find the repository without running git, so that an untrusted workspace can show its history.
      const repository = ancestors(root).find((folder) => existsSync(join(folder, '.git'))) ?? root;
      return loopsIn(root).map((loop) => ({ loop, skillFile: join(repository, loop.skill.path) }));
    })
    .filter(({ skillFile }) => files.includes(skillFile))
    .sort((a, b) => a.loop.startedAt.localeCompare(b.loop.startedAt));
}

/** The loops with these ids, or else all of them, newest first. */
export function listAttempts({ path, ids }: AttemptsRequest): Loop[] {
  const loops = loopsUnder(path).map(({ loop }) => loop);
  const withId = (id: string): Loop => {
    const loop = loops.find((each) => each.id === id);
    if (loop) return loop;
    const known = loops.map((each) => each.id).join(', ') || '–';
    throw new UserError(
      t(`There is no loop ${id}. The loops are: ${known}`, `没有 id 为 ${id} 的改进。现有：${known}`),
    );
  };
  return ids?.map(withId) ?? loops.toReversed();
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
