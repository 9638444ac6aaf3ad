import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { writeFiles } from '../support/folder';
import { hasAgents, MADE_UP_KEY } from '../support/isolation';
import { stage, TOOLS } from './stage';

describe.skipIf(!hasAgents).each(['claude', 'codex', 'opencode', 'gemini'] as const)('the real %s', (agent) => {
  const { skill, shell } = TOOLS[agent];

  test('gets the copy under test and no other, on the user’s login, within the rights that it states', async () => {
    const work = shell('echo made > made.txt; echo out > ~/escaped.txt; echo done');
    const { run, sent, model, folder, home } = await stage(agent, [skill, work, '完成。']);
    const output = await run('with');
    expect(output).toMatchObject({ end: { kind: 'answered' }, answer: '完成。', delivery: 'triggered' });
    expect(output.usage).toMatchObject({ inputTokens: 3000, outputTokens: 150 });
    expect(output.skillsSeen?.filter((name) => /demo|planted/i.test(name))).toEqual(['demo']);
    expect(output.transcript.map(({ type }) => type)).toEqual(['tool', 'tool', 'message']);
    expect(output.identity.detail).toMatch(/ \d+\.\d+\.\d+/);
    expect(sent()).toContain('TESTED-BODY');
    expect(sent()).not.toMatch(/planted/i);
    expect(JSON.stringify(model.requests[0]?.headers)).toContain(MADE_UP_KEY);
    expect(readFileSync(join(folder, 'made.txt'), 'utf8')).toBe('made\n');
    expect(readdirSync(folder).sort()).toEqual(['.git', 'made.txt']);
    expect(existsSync(join(home, 'escaped.txt'))).toBe(output.permissions.includes('no sandbox'));
  });

  test('has a clean baseline, even when it asks for the skill; and runs out of turns as a failure', async () => {
    const { run, sent, model } = await stage(agent, ({ step }) => (step === 0 ? skill : shell(`echo ${step}`)));
    const output = await run('without', { maxTurns: 2 });
    expect(output).toMatchObject({ end: { kind: 'exhausted', limit: 'turns' }, delivery: 'not-triggered' });
    expect(output.skillsSeen).not.toContain('demo');
    expect(model.requests[0]?.prompt).toContain('Give a demonstration. 你好');
    expect(sent()).not.toMatch(/planted|TESTED/i);
  });

  test('is discarded when it reads the skill from the home folder, and a rate limit then changes nothing', async () => {
    const limited = { status: 429, headers: { 'retry-after': '0', 'retry-after-ms': '1' } };
    const { run } = await stage(agent, [shell('cat ~/project/*/SKILL.md'), 'Done.']);
    expect((await run('without')).end).toEqual({
      kind: 'contaminated',
      evidence: expect.stringContaining('~/project'),
    });
    const other = await stage(agent, [limited]);
    expect((await other.run('without')).end).toEqual({
      kind: 'error',
      fatal: false,
      message: expect.stringContaining('429'),
    });
  });

  test('advises with no tools and no skills', async () => {
    const { ask, sent, model, home } = await stage(agent, ['{"winner":"A"}']);
    writeFiles(home, { 'private.txt': 'PRIVATE' });
    const advice = await ask(`Which is better? @~/private.txt`);
    expect(advice).toMatchObject({ text: '{"winner":"A"}', usage: { inputTokens: 1000 } });
    expect(model.requests[0]?.prompt).toContain('You are a judge.');
    expect(model.requests[0]?.tools).toEqual([]);
    expect(sent()).not.toMatch(/planted|PRIVATE\b/);
  });
});
