import { cpSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { writeFiles } from '../support/folder';
import { hasAgents } from '../support/isolation';
import { copyReleaseExample, releaseScript } from '../support/release-example';
import { callTool } from '../support/scripted-model';
import { stage, TOOLS } from './stage';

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
    const { runCase, home, root } = await stage(
      agent,
      releaseScript({
        skill,
        shell: TOOLS[agent].shell,
        post: (input) => ({ calls: [{ name: post, namespace, input }] }),
      }),
    );
    const [authors, skillFolder] = [join(home, name), join(root, name)];
    copyReleaseExample(authors);
    cpSync(authors, skillFolder, { recursive: true, filter: (path) => !path.endsWith('evals') });
    const profile = 'export PATH=/usr/bin:/bin:$PATH\n';
    writeFiles(home, { '.profile': profile, '.bashrc': profile });
    const run = await runCase(authors, { skillName: name, skillFolder, forbidden: [authors] });
    expect(run.grades.filter(({ passed }) => !passed)).toEqual([]);
    expect(run).toMatchObject({ outcome: 'passed', earlierAnswers: ['Shall I draft train-17?'] });
    expect(run.usage).toMatchObject({ inputTokens: 8000, outputTokens: 400 });
    // Gemini CLI's sandbox leaves two empty ignore files.
    expect(run.files.filter(({ bytes }) => bytes > 0).map(({ path }) => path)).toEqual(['VERSION', 'team.txt']);
  },
);
