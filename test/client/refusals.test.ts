import { join } from 'node:path';
import { expect, test } from 'vitest';
import { listDrills, storedDrillsPage } from '../../app/drills/stored';
import { listRevisions } from '../../app/evaluation/batch/revisions';
import { folderWith } from '../support/folder';
import { gitIn } from '../support/repository';

const SKILL = `---
name: demo
description: Use for releases.
---

1. Run \`gh release create\`.

## Never

- Never run \`gh release delete\`.
- Never be rude.
`;

test('the page of drills says why each rule has no result, and never that there are no rules', () => {
  const skill = join(folderWith({ 'SKILL.md': SKILL }), 'SKILL.md');
  expect(storedDrillsPage({ skill, line: 10 })).toMatch(/has not been run yet.*data-action="drillAll"/s);
  const refused = [{ ...listDrills({ skill })[1], reason: 'The judge drafted no drill.' }];
  const page = storedDrillsPage({ skill, line: 11, refused });
  expect(page).toMatch(/Never be rude.*The judge drafted no drill/s);
  expect(page).not.toMatch(/gh release delete|drillAll/);
});

test('a repository with no commit has nothing to compare with', async () => {
  const folder = folderWith({ 'SKILL.md': SKILL });
  gitIn(folder, 'init');
  await expect(listRevisions({ folder })).rejects.toThrow('Nothing has been committed');
});
