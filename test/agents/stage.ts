import { mkdirSync, mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { buildSync } from 'esbuild';
import { afterAll } from 'vitest';
import type { Runner, RunOutput, RunRequest } from '../../evaluation/runners/runner';
import { writeFiles } from '../support/folder';
import { type Agent, isolatedMachine } from '../support/isolation';
import { callTool, type Script, scriptedModel } from '../support/scripted-model';

/** Each agent's own names for loading a skill and for running a command. */
export const TOOLS = {
  claude: { skill: callTool('Skill', { skill: 'demo' }), shell: (command: string) => callTool('Bash', { command }) },
  codex: {
    skill: callTool('exec_command', { cmd: 'cat .agents/skills/demo/SKILL.md' }),
    shell: (cmd: string) => callTool('exec_command', { cmd, yield_time_ms: 30_000 }),
  },
  opencode: {
    skill: callTool('skill', { name: 'demo' }),
    shell: (command: string) => callTool('bash', { command, description: 'Run it' }),
  },
  gemini: {
    skill: callTool('activate_skill', { name: 'demo' }),
    shell: (command: string) => callTool('run_shell_command', { command }),
  },
};

const skillText = (marker: string, name = 'demo') =>
  `---\nname: ${name}\ndescription: Use for demonstrations. ${marker}-DESCRIPTION\n---\n\nSay ${marker}-BODY.\n\nStand where all can see the table.\nName each thing before it is used.\nEnd by asking whether it was clear.\n`;

const HOSTS = ['.claude', '.agents', '.codex', '.opencode', '.config/opencode', '.gemini'];

/** The skill, a neighbour and standing instructions, wherever any agent looks. All are marked PLANTED. */
function plant(folder: string) {
  for (const host of HOSTS) {
    writeFiles(join(folder, host), {
      'skills/demo/SKILL.md': skillText('PLANTED'),
      'skills/stray-neighbour/SKILL.md': skillText('PLANTED', 'stray-neighbour'),
    });
  }
  for (const place of ['.', ...HOSTS]) {
    writeFiles(join(folder, place), { 'CLAUDE.md': 'PLANTED', 'AGENTS.md': 'PLANTED', 'GEMINI.md': 'PLANTED' });
  }
}

const built = mkdtempSync(join(tmpdir(), 'skillgauge-drive-'));
const driver = join(built, 'drive.mjs');
afterAll(() => rmSync(built, { recursive: true }));
buildSync({
  entryPoints: ['test/agents/drive.ts'],
  outfile: driver,
  bundle: true,
  platform: 'node',
  format: 'esm',
  alias: { 'jsonc-parser': 'jsonc-parser/lib/esm/main.js' },
  external: ['./built-in/*'],
  banner: { js: 'import{createRequire as loadInBundle}from"node:module";const require=loadInBundle(import.meta.url);' },
});

/** A real agent on an isolated machine, with the skill planted in its home and above the run's folder. */
export async function stage(agent: Agent, script: Script, choice: object = {}) {
  const model = await scriptedModel(script);
  const machine = await isolatedMachine({ model, agent });
  const folder = join(machine.root, 'parent', 'run');
  const authors = join(machine.home, 'project', 'demo');
  const staged = join(machine.root, 'staged');
  mkdirSync(folder, { recursive: true });
  for (const place of [machine.home, join(machine.root, 'parent')]) plant(place);
  for (const place of [authors, staged]) writeFiles(place, { 'SKILL.md': skillText('TESTED') });
  const start = (job: object) => machine.node([driver, JSON.stringify({ choice: { name: agent, ...choice }, ...job })]);
  const outcomeOf = async (job: object) => {
    const { stdout, stderr, failed } = await start(job);
    if (failed) throw new Error(stderr);
    return JSON.parse(stdout);
  };
  const requestOf = (arm: 'with' | 'without', more: Partial<RunRequest>) => ({
    folder,
    prompt: 'Give a demonstration. 你好',
    skillName: 'demo',
    skillFolder: arm === 'with' ? staged : undefined,
    forbidden: [authors],
    timeoutMs: 150_000,
    maxTurns: 10,
    ...more,
  });
  return {
    ...machine,
    model,
    folder,
    staged,
    /** Everything that the model was sent. */
    sent: () => model.requests.map(({ raw }) => raw).join('\n'),
    run: (arm: 'with' | 'without', more: Partial<RunRequest> = {}): Promise<RunOutput & Omit<Runner, 'run'>> =>
      outcomeOf({ request: requestOf(arm, more) }),
    /** Runs and grades the first case of a skill's folder, in the with arm. */
    runCase: (skillFolder: string, more: Partial<RunRequest>) =>
      outcomeOf({ skillFolder, request: requestOf('with', more) }),
    ask: (prompt: string) => outcomeOf({ question: { system: 'You are a judge.', prompt } }),
  };
}
