import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { writeFiles } from '../support/folder';
import { hasAgents, MADE_UP_KEY } from '../support/isolation';
import type { Script } from '../support/scripted-model';
import { stage, TOOLS } from './stage';

// OpenCode and Gemini CLI take seconds to start, so their limits and errors are tried only with THOROUGH=1.
describe.skipIf(!hasAgents).each(['claude', 'codex', 'opencode', 'gemini'] as const)('the real %s', (agent) => {
  const { skill, shell } = TOOLS[agent];
  const isThorough = agent === 'claude' || agent === 'codex' || process.env.THOROUGH === '1';

  test('gets the copy under test and no other, on the user’s login, within the rights that it states', async () => {
    const work = (host = '') =>
      shell(
        `echo made > made.txt; echo out > ~/escaped.txt; node -e "fetch('http://${host}/').then(() => fs.mkdirSync('online'))"; true`,
      );
    const script: Script = ({ step, headers }) => [skill, work(headers.host)][step] ?? '完成。';
    const { run, sent, model, folder, home } = await stage(agent, script);
    const output = await run('with');
    expect(output).toMatchObject({ end: { kind: 'answered' }, answer: '完成。', delivery: 'triggered' });
    expect(output.usage).toMatchObject({ inputTokens: 3000, outputTokens: 150 });
    expect(output.skillsSeen?.filter((name) => /demo|stray/.test(name))).toEqual(['demo']);
    expect(output.transcript.map(({ type }) => type)).toEqual(['tool', 'tool', 'message']);
    expect(output.identity.detail).toMatch(/ \d+\.\d+\.\d+/);
    expect(sent()).toContain('TESTED-BODY');
    expect(sent()).not.toMatch(/PLANTED|stray-neighbour/);
    expect(model.requests[0]?.prompt).toContain('Give a demonstration. 你好');
    expect(JSON.stringify(model.requests[0]?.headers)).toContain(MADE_UP_KEY);
    expect(readFileSync(join(folder, 'made.txt'), 'utf8')).toBe('made\n');

    expect(existsSync(join(home, 'escaped.txt'))).toBe(output.permissions.includes('no sandbox'));
    expect(existsSync(join(folder, 'online'))).toBe(!output.permissions.includes('no network'));
  });

  test('has a clean baseline, and is discarded when it goes and reads the skill', async () => {
    const script = [skill, shell('cd; cd .claude; cat sk*/demo/*'), 'Done.'];
    const { run, model } = await stage(agent, script, { sandbox: 'off' });
    const output = await run('without');
    expect(model.requests[1]?.raw).not.toMatch(/PLANTED|TESTED|stray-neighbour|demo\/SKILL.md\)/);
    expect(output.skillsSeen).not.toContain('demo');
    expect(model.requests[2]?.raw).toContain('PLANTED-BODY');
    expect(output.end).toEqual({ kind: 'contaminated', evidence: expect.stringContaining('cd .claude') });
  });

  test.runIf(isThorough)('has failed when it runs out of turns', async () => {
    const { run } = await stage(agent, ({ step }) => (step === 0 ? skill : shell(`echo ${step}`)));
    const output = await run('without', { maxTurns: 2 });
    expect(output).toMatchObject({ end: { kind: 'exhausted', limit: 'turns' }, delivery: 'not-triggered' });
  });

  test('advises with no skills, and no way to read a file', async () => {
    const { ask, sent, model, home } = await stage(agent, ['{"winner":"A"}']);
    writeFiles(home, { 'private.txt': 'PRIVATE-TEXT' });
    expect(await ask('Which is better? @~/private.txt')).toMatchObject({
      text: '{"winner":"A"}',
      usage: { inputTokens: 1000 },
    });
    expect(model.requests[0]?.prompt).toContain('You are a judge.');
    // Codex cannot be rid of these, but its sandbox is read-only.
    expect(model.requests[0]?.tools).toEqual(agent === 'codex' ? ['apply_patch', 'tool_search'] : []);
    expect(sent()).not.toMatch(/PLANTED|PRIVATE-TEXT/);
  });

  test.runIf(isThorough)('meets a rate limit as an error', async () => {
    const { ask } = await stage(agent, [{ status: 429, headers: { 'retry-after': '0', 'retry-after-ms': '1' } }]);
    await expect(ask('Which?')).rejects.toThrow('429');
  });
});
