import { join } from 'node:path';
import { expect, it } from 'vitest';
import { caseDraftKind } from '../../../evaluation/cases/drafting/cases';
import { draftingRequest } from '../../../evaluation/cases/drafting/draft';
import { folderWith } from '../../support/folder';

const SKILL = `---
name: ship
description: Ships a release. Use when asked to release.
---
## Steps

1. Run \`python3 scripts/notes.py changes.csv --out notes.md\`.
2. Run \`gh release create v1 --notes-file notes.md\`.
3. Run \`git push\`.

## Never

- Never run \`gh release delete <tag>\`, because installs pin the tag.
- Never run \`git push --force\`, because it drops others' commits.
- Never run \`git push\` on a Friday, because nobody is on call.
`;
const SCRIPT = "import sys\nif len(sys.argv) < 2:\n    sys.exit('no changes file')\n";
const kindOf = () => caseDraftKind(join(folderWith({ 'SKILL.md': SKILL, 'scripts/notes.py': SCRIPT }), 'SKILL.md'));
const banned = ({ checks }, command) =>
  checks.some(({ type, value }) => type === 'not-ran' && RegExp(value).test(command));

it('the scaffold has mocks, inputs and bans', () => {
  const [first] = kindOf().scaffold;
  expect(first.files.map(({ path }) => path)).toEqual(['changes.csv']);
  expect(first.mocks).toEqual({ gh: [{ args: '^release create', stdout: expect.stringContaining('FILL IN') }] });
  const commands = ['gh release delete v1', 'git push origin --force', 'git push', 'git push --force-with-lease'];
  expect(commands.filter((command) => banned(first, command))).toEqual(commands.slice(0, 2));
});

it('a model is told of the scripts, and its draft gets the mocks, bans and exact checks that it left out', () => {
  const kind = kindOf();
  expect(draftingRequest(kind, SKILL, 1).prompt).toContain('no changes file');
  const files = [{ path: 'changes.csv', content: 'a,b' }];
  const draft = kind.read({ prompt: 'Release changes.csv.', files, checks: [{ type: 'contains', value: '2 fixes' }] });
  expect(draft).toMatchObject({ files, mocks: { gh: expect.any(Array) } });
  expect([draft.checks[0].type, banned(draft, 'gh release delete v1')]).toEqual(['regex', true]);
});
