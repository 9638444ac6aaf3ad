import { appendFileSync, cpSync, readFileSync, renameSync, rmSync, symlinkSync } from 'node:fs';
import { homedir } from 'node:os';
import { join } from 'node:path';
import { describe, expect, it } from 'vitest';
import { skillRecord } from '../../evaluation/planning/skill';
import { entriesOf, predict, settle } from '../../library/ledger/entries';
import { readLedger } from '../../library/ledger/file';
import { recordArchitecture, recordEvaluation } from '../../library/record-evaluation';
import { standingOf } from '../../library/status';
import { loadCases } from '../../workspace/cases/load';
import { folderWith, writeFiles } from '../support/folder';
import { gitIn, repositoryWith } from '../support/repository';
import { casesText, headerFor, measure, resultOf, skill, skillText } from './support/skills';

function project(files: Record<string, string> = {}) {
  const root = folderWith({ 'skillgauge.json': '{}', ...skill('skills/a'), 'skills/a/notes.md': 'one\n', ...files });
  const fileOf = (name: string) => join(root, 'skills', name, 'SKILL.md');
  return { root, file: fileOf('a'), fileOf, statusOf: (name = 'a') => standingOf(fileOf(name)).status };
}

describe('status', () => {
  it.each([
    [[], 'unverified'],
    [['helps'], 'verified'],
    [['hurts'], 'harmful'],
    [['no-effect'], 'unverified'],
    [['inconclusive'], 'unverified'],
    [['helps', 'hurts'], 'harmful'],
    [['hurts', 'helps'], 'verified'],
    [['helps', 'no-effect'], 'unverified'],
    [['helps', 'inconclusive'], 'unverified'],
  ] as const)('after %j is %s', async (verdicts, status) => {
    const { file, statusOf } = project();
    for (const verdict of verdicts) await measure(file, verdict);
    expect(statusOf()).toBe(status);
  });

  it('is not undone by a smaller evaluation that shows nothing', async () => {
    const { file } = project();
    await measure(file, 'helps');
    await measure(file, 'inconclusive', { runs: 3 });
    expect(standingOf(file)).toMatchObject({ status: 'verified' });
  });

  it('is not earned by chosen cases, or by anyone saying so', async () => {
    const { root, file, statusOf } = project();
    await measure(file, 'helps', { cases: loadCases(join(root, 'skills/a')).slice(1) });
    await measure(file, 'inconclusive');
    const told = { goal: 'g', action: 'a', success: 's', skills: [{ name: 'a', path: 'skills/a' }], lessons: [] };
    predict(root, { kind: 'work', ...told });
    for (const { prediction } of entriesOf(readLedger(root))) {
      settle(root, { entry: prediction.id, source: 'person', outcome: 'verified' });
    }
    expect(statusOf()).toBe('unverified');
  });

  it.each([
    ['SKILL.md', skillText('a', 'Other words.'), 'The skill'],
    ['notes.md', 'two\n', 'The skill'],
    ['scripts/new.sh', '', 'The skill'],
    ['evals/evals.json', casesText(4), 'Its cases'],
    ['evals/evals.json', '{ broken', 'Its cases'],
  ])('goes stale when %s changes', async (path, text, subject) => {
    const { root, file } = project();
    await measure(file, 'helps');
    writeFiles(join(root, 'skills/a'), { [path]: text });
    expect(standingOf(file)).toMatchObject({
      status: 'stale',
      reason: expect.stringContaining(subject),
      effect: { stale: true },
    });
  });

  it('comes back when an edit is undone, and follows unsaved text with both measured dimensions', async () => {
    const { root, file, statusOf } = project();
    await measure(file, 'helps');
    recordArchitecture(root, skillRecord(file), { points: 9, outOf: 12 });
    expect(standingOf(file, `${skillText('a')}More.`)).toMatchObject({
      status: 'stale',
      architecture: { stale: true },
    });
    appendFileSync(file, 'More.');
    await measure(file, 'hurts');
    expect(statusOf()).toBe('harmful');
    writeFiles(root, skill('skills/a'));
    expect(standingOf(file)).toMatchObject({
      status: 'verified',
      effect: { difference: 0.6, score: { points: 14, outOf: 23 }, stale: false },
      architecture: { points: 9, outOf: 12, stale: false },
    });
  });

  it('shows the figures of a text on a branch only once that text is here', async () => {
    const { root, file } = project();
    await measure(file, 'no-effect');
    const branch = project(skill('skills/a', 'Improved.'));
    await recordEvaluation(root, headerFor(branch.file), async () => resultOf('helps'));
    recordArchitecture(root, skillRecord(branch.file), { points: 9, outOf: 12 });
    appendFileSync(file, 'An edit of my own.');
    expect(standingOf(file)).toMatchObject({ status: 'stale', effect: { difference: 0 }, architecture: undefined });
    cpSync(branch.file, file);
    expect(standingOf(file)).toMatchObject({ status: 'verified', architecture: { points: 9 } });
  });

  it('follows a skill that moves, and is not lent to a different skill of the same name', async () => {
    const { root, file } = project(skill('other/a', 'Something else.'));
    await measure(file, 'helps');
    expect(standingOf(join(root, 'other/a/SKILL.md')).status).toBe('unverified');
    renameSync(join(root, 'skills'), join(root, 'moved'));
    expect(standingOf(join(root, 'moved/a/SKILL.md')).status).toBe('verified');
  });

  it('shows in a fresh clone with CRLF line ends', async () => {
    const root = repositoryWith({ ...skill('skills/a', 'First use the `b` skill.'), ...skill('skills/b') });
    await measure(join(root, 'skills/a/SKILL.md'), 'helps');
    gitIn(root, 'add', '.');
    gitIn(root, 'commit', '--message=Evaluate');
    const clone = folderWith();
    gitIn(clone, 'clone', '--config=core.autocrlf=true', root, '.');
    expect(readFileSync(join(clone, 'skills/a/SKILL.md'), 'utf8')).toContain('\r\n');
    expect(standingOf(join(clone, 'skills/a/SKILL.md')).status).toBe('verified');
  });

  it('holds outside a repository, in a copy of the folder, and after git init', async () => {
    const root = folderWith(skill('skills/a'));
    await measure(join(root, 'skills/a/SKILL.md'), 'helps');
    cpSync(join(root, 'skills'), join(root, 'copy'), { recursive: true });
    gitIn(root, 'init');
    expect(['skills', 'copy'].map((each) => standingOf(join(root, each, 'a/SKILL.md')).status)).toEqual([
      'verified',
      'verified',
    ]);
  });

  it.each(['link', 'target'])('shows through a link when it was evaluated at the %s', async (end) => {
    const { root, fileOf, statusOf } = project();
    const elsewhere = folderWith({ 'skillgauge.json': '{}', ...skill('b') });
    symlinkSync(join(elsewhere, 'b'), join(root, 'skills/b'), 'junction');
    await measure(end === 'link' ? fileOf('b') : join(elsewhere, 'b/SKILL.md'), 'helps');
    expect(statusOf('b')).toBe('verified');
  });
});

describe('a composite skill', () => {
  it('goes stale when any skill under it changes or goes, but not when one above it does', async () => {
    const { root, fileOf, statusOf } = project({
      ...skill('skills/top', 'Go.', undefined, 'metadata:\n  uses: middle\n'),
      ...skill('skills/middle', '1. Read [a](../a/SKILL.md).'),
    });
    for (const name of ['a', 'middle', 'top']) await measure(fileOf(name), 'helps');
    writeFiles(root, { 'skills/a/notes.md': 'two\n' });
    await measure(fileOf('a'), 'helps');
    expect(['a', 'middle', 'top'].map(statusOf)).toEqual(['verified', 'stale', 'stale']);
    expect(standingOf(fileOf('top')).reason).toContain('"a"');
    await measure(fileOf('middle'), 'helps');
    appendFileSync(fileOf('top'), 'More.');
    expect(statusOf('middle')).toBe('verified');
    rmSync(join(root, 'skills/a'), { recursive: true });
    expect(statusOf('middle')).toBe('stale');
  });

  it("goes stale with a personal skill, but not on a colleague's machine that lacks it", async () => {
    const { fileOf, statusOf } = project(skill('skills/top', 'Use the `mine` skill.'));
    writeFiles(homedir(), skill('.claude/skills/mine'));
    await measure(fileOf('top'), 'helps');
    writeFiles(homedir(), skill('.claude/skills/mine', 'Changed.'));
    expect(statusOf('top')).toBe('stale');
    rmSync(join(homedir(), '.claude'), { recursive: true });
    expect(statusOf('top')).toBe('verified');
  });
});
