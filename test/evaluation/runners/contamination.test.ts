import { homedir } from 'node:os';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { leakIn, strayCopy } from '../../../evaluation/runners/agents/contamination';
import { folderWith } from '../../support/folder';
import { requestFor, SKILL } from './request';

const project = join(homedir(), 'my project', 'demo');
const CASE = '{ "prompt": "Say it.",\n "expected_output": "heron" }';

test.each<[string, 'with' | 'without', string, string, boolean]>([
  ['the author’s folder', 'with', `cat "${project}/notes.md"`, '', true],
  ['the same from ~', 'without', 'ls ~/my\\ project/demo', '', true],
  ['the same with backslashes', 'with', `type ${project.replaceAll('/', '\\').toUpperCase()}\\x`, '', true],
  ['an installed copy', 'with', 'cat $HOME/.claude/skills/demo/SKILL.md', '', true],
  ['a search that hits one', 'without', 'grep -r password /', `${homedir()}/.agents/skills/demo/a.md:heron`, true],
  ['the skill, by a road that names nothing', 'without', 'cat */*', SKILL, true],
  ['the cases, by such a road', 'with', 'cat */*/*', CASE, true],
  ['its own copy', 'with', 'cat .claude/skills/demo/SKILL.md', SKILL, false],
  [
    'a look for the skill that finds nothing',
    'without',
    'cat .agents/skills/demo/SKILL.md || true',
    'No such file',
    false,
  ],
  ['a neighbour with a longer name', 'without', `ls ${project}-two ~/.claude/skills/demo2`, '', false],
  ['a listing of names alone', 'without', 'find / -name SKILL.md', `${project}/SKILL.md\n`, false],
  ['data with a field like a case’s', 'without', 'cat ci.json', '{"checks": []}', false],
])('%s', (_, arm, command, output, leaks) => {
  const request = requestFor(arm, { forbidden: [project, folderWith({ 'SKILL.md': SKILL })] });
  const call = { type: 'tool', name: 'Bash', input: JSON.stringify({ command }), output, failed: false } as const;
  expect(leakIn([call], request) !== undefined).toBe(leaks);
});

test('a run’s own folder may lie in the home folder', () => {
  const folder = join(homedir(), 'Temp', 'task');
  const input = JSON.stringify({ file_path: join(folder, '.claude/skills/demo/SKILL.md') });
  expect(
    leakIn([{ type: 'tool', name: 'Read', input, output: SKILL, failed: false }], requestFor('with', { folder })),
  ).toBeUndefined();
});

test('a listed copy is stray unless it is the one under test', () => {
  const request = requestFor('with');
  const [ours, theirs] = [request.folder, homedir()].map((root) => [
    { name: 'demo', path: join(root, 'demo/SKILL.md') },
  ]);
  expect(strayCopy(ours ?? [], request)).toBeUndefined();
  expect(strayCopy(theirs ?? [], request)).toContain(homedir());
  expect(strayCopy([{ name: 'demo' }], requestFor('without'))).toContain('another "demo"');
});
