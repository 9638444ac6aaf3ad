import { readFileSync } from 'node:fs';
import { homedir } from 'node:os';
import { join, sep } from 'node:path';
import { expect, it } from 'vitest';
import { predict } from '../../library/ledger/entries';
import { ledgerPath } from '../../library/ledger/file';
import { entryNamed } from '../../library/ledger/overview';
import { withoutPrivate } from '../../library/without-private';
import { writeFiles } from '../support/folder';
import { scriptedModel } from '../support/scripted-model';
import { project } from './support/project';
import { skill } from './support/skills';

const work = { kind: 'work' as const, goal: 'Mend it', action: 'Edit', success: 'Tests pass', skills: [], lessons: [] };

it("settles an agent's work by the check that it named, and by nothing that it says", async () => {
  const { root, run, json } = project({ ...skill('skills/a'), 'lessons/retry.md': '# Retry', 'test.sh': 'exit 3' });
  const key = `sk-${'a1B2'.repeat(10)}`;
  const told = ['--goal', `Mend the login with ${key}`, '--action', 'Edit', '--success', 'Tests pass'];
  const id = String(
    (await run('ledger', 'commit', ...told, '--check', 'sh test.sh', '--skill', 'a', '--lesson', 'retry')).stdout,
  );
  expect(readFileSync(ledgerPath(root), 'utf8')).not.toContain(key);

  expect(await json('ledger', 'settle', id.slice(0, 5), '--claim', 'verified')).toMatchObject({
    id,
    state: 'unverified',
  });
  expect(await run('ledger', 'settle', id, '--confirm', '--yes')).toMatchObject({
    exitCode: 2,
    stderr: expect.stringContaining('terminal'),
  });
  expect(await run('ledger', 'settle', id, '--check', 'true')).toMatchObject({
    exitCode: 2,
    stderr: expect.stringContaining('sh test.sh'),
  });
  expect(await run('ledger', 'settle', id, '--check')).toMatchObject({
    exitCode: 2,
    stderr: expect.stringContaining('--yes'),
  });
  expect(await run('ledger', 'audit', '--fail')).toMatchObject({ exitCode: 1, stdout: expect.stringContaining(id) });

  expect(await run('ledger', 'settle', id, '--check', '--yes')).toMatchObject({
    exitCode: 1,
    stdout: `${id} refuted (check)`,
  });
  writeFiles(root, { 'test.sh': 'exit 0' });
  await run('ledger', 'settle', id, '--check', 'sh test.sh');
  expect(await json('ledger', 'list')).toMatchObject({
    entries: [{ id, state: 'verified', source: 'check', history: { length: 3 } }],
    credit: [
      { kind: 'skill', name: 'a', verified: 1, refuted: 0 },
      { kind: 'lesson', name: 'retry', verified: 1, refuted: 0 },
    ],
  });
});

it('settles nothing by a check that cannot start, or by a judge who makes up a quotation', async () => {
  const { root, run, json } = project({ 'log.txt': '12 passed, 0 failed' });
  const id = predict(root, work);
  expect((await run('ledger', 'settle', id, '--check', './absent')).exitCode).toBe(2);
  let quote = 'all is well';
  const model = await scriptedModel(() => JSON.stringify({ quote, answer: 'met' }));
  const call = ['ledger', 'settle', id, '--evidence', 'log.txt', '--yes', ...model.flags];
  expect((await run(...call)).exitCode).toBe(2);
  expect(entryNamed(root, id).state).toBe('predicted');
  quote = '0 failed';
  expect(await json(...call)).toMatchObject({
    state: 'verified',
    source: 'judge',
    note: expect.stringContaining('0 failed'),
  });
});

it('refutes nothing by a check that was changed to keep private things out of the ledger', async () => {
  const { root, home, run } = project({});
  writeFiles(home, { 'ok.sh': 'exit 0' });
  const settled = async (check: string) => {
    const id = String(
      (await run('ledger', 'commit', '--goal=g', '--action=a', '--success=s', '--check', check)).stdout,
    );
    return run('ledger', 'settle', id, '--check', '--yes');
  };
  expect((await settled(`sh "${join(home, 'ok.sh')}"`)).stdout).toContain('verified');
  expect(readFileSync(ledgerPath(root), 'utf8')).not.toContain(home);
  expect(await settled(`false sk-${'a1B2'.repeat(10)}`)).toMatchObject({
    exitCode: 2,
    stderr: expect.stringContaining('in full'),
  });
});

it("takes a path for the home folder's only where it starts with it", () => {
  const path = join(homedir(), 'a.ts');
  expect(withoutPrivate(`${path} src${path} "x\\n${path}"`)).toBe(`~${sep}a.ts src${path} "x\\n~${sep}a.ts"`);
});

it('lets no easy check overrule an evaluation', async () => {
  const { root, run } = project({});
  const id = predict(root, { ...work, kind: 'evaluation' });
  expect((await run('ledger', 'settle', id, '--check', 'true')).stderr).toContain('Its own runs');
  expect(entryNamed(root, id).state).toBe('predicted');
});

it('names an id that is unknown or not yet unique', () => {
  const { root } = project({});
  for (const id of ['abcd1', 'abcd2']) predict(root, { ...work, id });
  expect(() => entryNamed(root, 'abcd')).toThrow('Several');
  expect(() => entryNamed(root, 'ffff')).toThrow('no entry ffff');
});
