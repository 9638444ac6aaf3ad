import { join } from 'node:path';
import { execaSync } from 'execa';
import { describe, expect, test, vi } from 'vitest';
import { cliPath } from '../support/cli';
import { writeFiles } from '../support/folder';
import { hasAgents, MADE_UP_KEY } from '../support/isolation';
import type { Script } from '../support/scripted-model';
import { stage, TOOLS } from './stage';

const CASES = { evals: [{ id: 1, prompt: 'Give a demonstration.', checks: [{ type: 'contains', value: 'TESTED' }] }] };

async function evaluation(agent: 'claude' | 'codex', script: Script, ...flags: string[]) {
  const machine = await stage(agent, script);
  const skill = join(machine.home, 'project', 'demo');
  writeFiles(skill, { 'evals/evals.json': JSON.stringify(CASES) });
  const args = [cliPath, 'eval', skill, '--runner', agent, '--runs', '1', '--yes', ...flags];
  return { ...machine, start: () => machine.node(args) };
}

/** Processes whose command line has this text, as [pid, command]. */
function processesWith(text: string) {
  const lines = execaSync('ps', ['-A', '-ww', '-o', 'pid=,args=']).stdout.split('\n');
  return lines.filter((line) => line.includes(text)).map((line) => /(\d+) (.*)/.exec(line)?.slice(1) ?? []);
}

describe.skipIf(!hasAgents)('skillgauge eval on a real agent', () => {
  test('says what the agent may do, measures both arms and shows the proof', async () => {
    const script: Script = ({ step, raw }) =>
      step === 0 ? TOOLS.claude.skill : (/\w+-BODY/.exec(raw)?.[0] ?? 'No idea.');
    const { start, sent } = await evaluation('claude', script, '--format', 'json', '--details');
    const { stdout, stderr } = await start();
    expect(stderr).toContain('It runs commands without asking');
    const result = JSON.parse(stdout);
    expect(result).toMatchObject({ with: { passed: 1, errored: 0 }, without: { failed: 1, errored: 0 } });
    expect(stdout).toContain("loaded none of the user's skills");
    expect(stdout).not.toContain(MADE_UP_KEY);
    expect(sent()).not.toContain('PLANTED');
  });

  test.each(['claude', 'codex'] as const)(
    '%s with a bad login stops it at once, and names the cause',
    async (agent) => {
      const { start } = await evaluation(agent, [{ status: 401, message: `Invalid key sk-${'x1'.repeat(24)}` }]);
      const { exitCode, stderr } = await start();
      expect([exitCode, stderr]).toEqual([2, expect.stringMatching(/401.*\[hidden]/)]);
    },
  );

  test('a skill that the agent drops is not evaluated', async () => {
    const { run, staged, model } = await stage('codex', ['Hello.']);
    writeFiles(staged, { 'SKILL.md': 'No header.' });
    expect((await run('with')).end).toMatchObject({
      kind: 'error',
      fatal: true,
      message: expect.stringContaining('does not list'),
    });
    expect(model.requests).toEqual([]);
  });

  test.each(['claude', 'codex'] as const)('killing it leaves neither %s nor its commands', async (agent) => {
    const sleep = `sleep 900.${process.pid}${agent.length}`;
    const { start, root } = await evaluation(
      agent,
      [TOOLS[agent].shell(`echo go; ${sleep}; echo end`)],
      '--concurrency',
      '1',
    );
    const running = start();
    const patiently = { timeout: 150_000, interval: 300 };
    await vi.waitUntil(() => processesWith(sleep).some(([, command]) => command === sleep), patiently);
    const [pid] = processesWith(root).find(([, command]) => command?.startsWith(`node ${cliPath}`)) ?? [];
    process.kill(Number(pid), 'SIGKILL');
    await running;
    await vi.waitFor(() => expect([...processesWith(sleep), ...processesWith(root)]).toEqual([]), patiently);
  });
});
