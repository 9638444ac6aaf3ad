import { appendFileSync, existsSync, lstatSync, mkdirSync, readdirSync, readFileSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, it } from 'vitest';
import { archivedSkills, archiveSkill, restoreSkill } from '../../library/curation/archive';
import { appendEvent, readLedger } from '../../library/ledger/file';
import { standingOf } from '../../library/status';
import { folderWith, writeFiles } from '../support/folder';
import { project } from './support/project';
import { AGENT, measure, skill, skillText } from './support/skills';

describe('library and reevaluate', () => {
  it('follow a skill from its evaluation, through a change, to the next, outside any repository', async () => {
    const cwd = folderWith({
      'agent.sh': AGENT,
      ...skill('skills/a', 'GOOD'),
      ...skill('skills/b'),
      ...skill('skills/c'),
    });
    const { run, json } = project({}, cwd);
    const runner = ['--runner', 'command', '--command', `sh "${join(cwd, 'agent.sh')}"`, '--runs', '3'];
    expect((await run('eval', 'skills/a', '--yes', ...runner)).exitCode).toBe(0);
    expect((await json('library', 'skills')).skills).toMatchObject([
      {
        name: 'a',
        path: 'skills/a/SKILL.md',
        status: 'verified',
        score: { outOf: 65 },
        effect: { verdict: 'helps', difference: 1 },
        tokens: { listing: expect.any(Number), body: expect.any(Number) },
      },
      { name: 'b', status: 'unverified' },
      { name: 'c', status: 'unverified' },
    ]);

    await measure(join(cwd, 'skills/c/SKILL.md'), 'helps');
    writeFiles(cwd, { 'skills/c/evals/evals.json': '{', 'skills/a/more.md': 'More.' });
    appendFileSync(join(cwd, 'skills/a/.skillgauge/ledger.jsonl'), '{"v":1,"id":\n');
    const listed = await run('library', '.', '--no-score', '--fail-on', 'stale,harmful');
    expect(listed.stderr).toContain('ledger.jsonl:3: This line is damaged');
    expect(listed).toMatchObject({ exitCode: 1, stdout: expect.stringContaining('0 verified, 2 stale') });
    const unasked = await run('reevaluate', '.', ...runner);
    expect(unasked).toMatchObject({ exitCode: 2, stderr: expect.stringMatching(/Make 12 run.*Stale: a\..*--yes/s) });
    expect((await json('reevaluate', '.', '--yes', ...runner)).skills).toMatchObject([
      { name: 'a', status: 'verified' },
      { name: 'c', status: 'stale', problem: expect.stringContaining('evals.json') },
    ]);
  });

  it("adds the hosts' user folders unless a root is given, and keeps a skill's words as text", async () => {
    const { home, run, json } = project({ 'skills/a/SKILL.md': skillText('<b>a</b>') });
    writeFiles(home, { ...skill('.claude/skills/mine'), ...skill('.hermes/skills/data/deep') });
    const { skills } = await json('library', '--no-score');
    expect(skills.map(({ name, place }) => `${name} ${place}`).sort()).toEqual([
      '<b>a</b> workspace',
      'deep user',
      'mine user',
    ]);
    const { stdout } = await run('library', '.', '--no-score', '--format', 'html');
    expect(stdout).toContain('&lt;b&gt;a');
    expect(stdout).not.toMatch(/<b>|mine/);
    expect(await run('library', 'absent')).toMatchObject({
      exitCode: 2,
      stderr: expect.stringContaining('does not exist'),
    });
  });
});

describe('admit', () => {
  it('names each condition that fails and copies nothing, unless it is overridden on the record', async () => {
    const { root, run, json } = project({ 'new/a/SKILL.md': '---\nname: a\n---\nGo.\n' });
    const refused = await run('admit', 'new/a');
    expect(refused.exitCode).toBe(1);
    expect(refused.stdout.match(/^✗/gm)).toHaveLength(3);
    expect((await run('admit', 'new/a', '--plan', '--override', 'Why not')).stdout).toMatch(/by override\.$/);
    expect(existsSync(join(root, 'skills'))).toBe(false);
    expect(await json('admit', 'new/a', '--override', 'Needed today')).toMatchObject({
      admitted: true,
      overridden: true,
      status: 'unverified',
    });
    const override = { reason: 'Needed today', failed: ['lint', 'cases', 'evidence'] };
    expect(readLedger(root).events).toMatchObject([{ type: 'admission', skill: { path: 'skills/a' }, override }]);
    expect(standingOf(join(root, 'skills/a/SKILL.md')).override).toEqual(override);
  });

  it("takes a verified skill's evidence into a user folder, and archives what it replaces", async () => {
    const { root, home, run, json } = project(skill('new/a'));
    writeFiles(home, skill('.claude/skills/a', 'The old text.'));
    await measure(join(root, 'new/a/SKILL.md'), 'helps');
    const call = ['admit', 'new/a', '--host', 'claude-code', '--user'];
    expect((await run(...call, '--plan')).stdout).toContain('--replace');
    expect(await run(...call)).toMatchObject({ exitCode: 2, stderr: expect.stringContaining('--replace') });
    expect(await json(...call, '--replace')).toMatchObject({ admitted: true, overridden: false, status: 'verified' });
    expect(readFileSync(join(home, '.skillgauge/archive/a/SKILL.md.archived'), 'utf8')).toContain('The old text.');
    expect(readdirSync(join(home, '.claude/skills'))).toEqual(['a']);
    appendFileSync(join(home, '.claude/skills/a/SKILL.md'), 'More.');
    expect(standingOf(join(home, '.claude/skills/a/SKILL.md')).status).toBe('stale');
  });
});

describe('curate', () => {
  it('moves nothing without a yes, spares what others use, and gives back every byte', async () => {
    const { root, run, json } = project({
      ...skill('skills/bad'),
      'skills/bad/.notes': 'mine',
      ...skill('skills/base'),
      ...skill('skills/top', 'Use the `base` skill.'),
    });
    for (const name of ['bad', 'base']) await measure(join(root, 'skills', name, 'SKILL.md'), 'hurts');
    expect((await run('curate', '.')).stdout).toContain('Nothing was moved');
    expect(readdirSync(join(root, 'skills'))).toEqual(['bad', 'base', 'top']);
    await json('curate', '.', '--yes');
    expect(readdirSync(join(root, 'skills'))).toEqual(['base', 'top']);
    await run('curate', '.', '--restore', 'bad');
    expect(readFileSync(join(root, 'skills/bad/.notes'), 'utf8')).toBe('mine');
    expect(standingOf(join(root, 'skills/bad/SKILL.md')).status).toBe('harmful');
  });

  it('archives a link without touching its target, keeps both of one name, and restores over nothing', () => {
    const root = folderWith(skill('source/a'));
    const [scope, place] = [{ roots: [root], personal: false }, join(root, '.claude/skills/a')];
    mkdirSync(join(root, '.claude/skills'), { recursive: true });
    symlinkSync('../../source/a', place, 'dir');
    const { archive } = archiveSkill(place, 'a', 'First');
    expect(archive).toBe(join(root, '.skillgauge/archive/a'));
    expect(existsSync(join(root, 'source/a/SKILL.md'))).toBe(true);
    writeFiles(root, skill('.claude/skills/a'));
    archiveSkill(place, 'a', 'Second');
    expect(archivedSkills(scope).map(({ reason }) => reason)).toEqual(['Second', 'First']);
    restoreSkill(scope, archive);
    expect(lstatSync(place).isSymbolicLink()).toBe(true);
    expect(() => restoreSkill(scope, 'a')).toThrow('in use');
  });

  it('restores nothing to a place outside the project, whatever the ledger says', () => {
    const root = folderWith({ 'skillgauge.json': '{}', ...skill('.skillgauge/archive/a') });
    appendEvent(root, { type: 'archival', skill: { name: 'a', path: '../outside' }, archive: '.skillgauge/archive/a' });
    expect(archivedSkills({ roots: [root], personal: false })).toEqual([]);
  });
});
