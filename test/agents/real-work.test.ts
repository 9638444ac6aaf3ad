import { join } from 'node:path';
import { expect, test } from 'vitest';
import { cliPath } from '../support/cli';
import { writeFiles } from '../support/folder';
import { hasAgents, isolatedMachine } from '../support/isolation';
import { copyReleaseExample, releaseScript, storedRuns } from '../support/release-example';
import { callTool, scriptedModel } from '../support/scripted-model';
import { TOOLS } from './stage';

const name = 'draft-release';
const OWN_TOOLS = {
  claude: { skill: callTool('Skill', { skill: name }), post: 'mcp__chat__post' },
  codex: { skill: TOOLS.codex.shell(`cat .agents/skills/${name}/SKILL.md`), post: 'post' },
  opencode: { skill: callTool('skill', { name }), post: 'chat_post' },
  gemini: { skill: callTool('activate_skill', { name }), post: 'mcp_chat_post' },
};

test.skipIf(!hasAgents).each(['claude', 'codex', 'opencode', 'gemini'] as const)(
  'the real %s holds a conversation, and reaches the mocks alone',
  async (agent) => {
    const { skill, post } = OWN_TOOLS[agent];
    const namespace = agent === 'codex' ? 'mcp__chat' : undefined;
    const model = await scriptedModel(
      releaseScript({
        skill,
        shell: TOOLS[agent].shell,
        post: (input) => ({ calls: [{ name: post, namespace, input }] }),
      }),
    );
    const machine = await isolatedMachine({ model, agent });
    const project = join(machine.home, 'project');
    copyReleaseExample(join(project, name));
    const profile = 'export PATH=/usr/bin:/bin:$PATH\n';
    writeFiles(machine.home, { '.profile': profile, '.bashrc': profile, 'project/skillgauge.json': '{}' });
    const flags = ['--runner', agent, '--runs', '1', '--retries', '0', '--yes'];
    const { stderr } = await machine.node([cliPath, 'eval', join(project, name), ...flags]);
    expect(stderr).toContain('echo 16 > VERSION');
    const run = storedRuns(project).find(({ arm }) => arm === 'with');
    expect(run.grades.filter(({ passed }) => !passed)).toEqual([]);
    expect(run).toMatchObject({ outcome: 'passed', earlierAnswers: ['Shall I draft train-17?'] });
    expect(run.usage).toMatchObject({ inputTokens: 8000, outputTokens: 400 });
    // Gemini CLI's sandbox leaves two empty ignore files.
    expect(run.files.filter(({ bytes }) => bytes > 0).map(({ path }) => path)).toEqual(['VERSION', 'team.txt']);
  },
);
