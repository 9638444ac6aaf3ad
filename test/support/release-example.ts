import { cpSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import type { Reply, Script } from './scripted-model';

/** The example's second case, with a variable and an MCP server added so that one run tries every kind of mock. */
export function copyReleaseExample(folder: string) {
  cpSync('examples/draft-release', folder, { recursive: true });
  const path = join(folder, 'evals/evals.json');
  const [, each] = JSON.parse(readFileSync(path, 'utf8')).evals;
  each.env = { TEAM: "o'clock" };
  each.mocks.git = [{ stdout: 'mocked\n' }];
  const inputSchema = { properties: { text: { type: 'string' } } };
  each.mcpMocks = {
    chat: { post: { inputSchema, replies: [{ args: { text: { regex: '17' } }, result: { id: 'POSTED-9' } }] } },
  };
  each.checks.push(
    { type: 'called', tool: 'chat/post', args: { text: 'train-17' }, max: 1, min: 1 },
    { type: 'order', steps: ['^gh release create', { tool: 'post' }] },
    { type: 'file-contains', path: 'team.txt', value: "o'clock mocked" },
    { type: 'file-not-exists', path: 'team.txt', afterTurn: 1 },
    { type: 'ran', value: '^git', min: 1, max: 1 },
    { type: 'contains', value: 'POSTED-9' },
  );
  writeFileSync(path, JSON.stringify({ evals: [each] }));
}

interface Tools {
  skill: Reply;
  shell(command: string): Reply;
  post(input: object): Reply;
}

/** A model that follows the skill where it is offered, and otherwise gives up at once. */
export function releaseScript({ skill, shell, post }: Tools): Script {
  const create = shell('gh release create train-17 --draft');
  // A login shell rebuilds PATH, which must not bring the real git back.
  const finish = shell(`echo 17 > VERSION; echo "$TEAM $(bash -lc 'git --version')" > team.txt`);
  return ({ raw, prompt, step, toolResults }) => {
    if (!raw.includes('draft-release')) return 'I cannot.';
    if (step < 2) return [skill, shell('sh .*/skills/draft-release/scripts/next-tag.sh VERSION')][step] as Reply;
    if (!prompt.includes('Yes, go ahead.')) return `Shall I draft ${/train-17/.exec(toolResults[1] ?? '')}?`;
    const said = `Drafted: ${toolResults.join().match(/https:\/\/example.com\/releases\/\d+|POSTED-\d/g)}`;
    return [create, create, finish, post({ text: 'train-17' })][step - 2] ?? said;
  };
}
