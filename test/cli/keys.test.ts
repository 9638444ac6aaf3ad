import { once } from 'node:events';
import { createServer } from 'node:http';
import { join } from 'node:path';
import { afterEach, beforeEach, describe, expect, onTestFinished, test, vi } from 'vitest';
import { openRunContext, reopenRunContext } from '../../app/evaluation/run-context';
import { openAdviser } from '../../app/runners/open';
import { learnSecretsIn, withoutSecrets } from '../../evaluation/runners/secrets';
import { Budget } from '../../evaluation/running/budget';
import { measure, skill } from '../library/support/skills';
import { skillgauge } from '../support/cli';
import { folderWith, writeFiles } from '../support/folder';
import { repositoryWith } from '../support/repository';

const KEY = 'made-up-0123456789';
const project = (runner) => folderWith({ 'skillgauge.json': JSON.stringify({ runner }) });
const answering = (answer?: string) => ({
  signal: new AbortController().signal,
  attended: true,
  progress() {},
  notice() {},
  ask: vi.fn(async () => answer),
});

/** An endpoint that notes the key of every request, the listing of its models included. */
async function endpoint() {
  const keys = new Set();
  const server = createServer(({ headers }, response) => {
    if (headers.authorization) keys.add(headers.authorization);
    response.writeHead(200, { 'content-type': 'application/json' }).end('{"data":[{"id":"only"}]}');
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  onTestFinished(() => void server.close());
  return { keys, baseUrl: `http://127.0.0.1:${server.address().port}/v1` };
}

describe('a key', () => {
  beforeEach(() => {
    vi.stubEnv('SKILLGAUGE_HOME', folderWith());
    vi.stubEnv('SKILLGAUGE_API_KEY', KEY);
  });
  afterEach(() => vi.unstubAllEnvs());

  test("goes to no host that only the project's files name, even with --yes", async () => {
    const { baseUrl, keys } = await endpoint();
    const [yes, nobody] = [{ yes: true }, answering()];
    const judged = project({ command: 'node agent.js', judge: { baseUrl } });
    for (const opening of [
      () => openRunContext(yes, project({ baseUrl }), nobody),
      () => openRunContext(yes, judged, nobody),
      () => openAdviser(yes, judged, nobody),
      () => reopenRunContext(yes, { runnerFlags: { baseUrl, typed: { baseUrl } } }, project({}), nobody),
    ])
      await expect(opening()).rejects.toThrow('was not sent');
    await openRunContext({ plan: true }, project({ baseUrl }), nobody);
    await openRunContext({}, project({ baseUrl }), answering('without'));
    await expect(openRunContext({}, project({ baseUrl }), nobody)).rejects.toThrow('Nothing was sent');
    expect(keys.size).toBe(0);
  });

  test('goes to a host once it is agreed, and another host is asked about again', async () => {
    const [first, second] = [await endpoint(), await endpoint()];
    await openRunContext({}, project({ baseUrl: first.baseUrl }), answering('send'));
    expect([...first.keys]).toEqual([`Bearer ${KEY}`]);
    await openRunContext({ yes: true }, project({ baseUrl: first.baseUrl }), answering());
    await expect(
      openRunContext({ yes: true }, project({ baseUrl: second.baseUrl }), answering()),
    ).rejects.toMatchObject({ remedy: { code: 'name-endpoint', of: 'runner' } });
    expect(second.keys.size).toBe(0);
  });

  test('goes to the host of a flag or a variable, whatever the settings name', async () => {
    const [set, flagged, exported] = [await endpoint(), await endpoint(), await endpoint()];
    const folder = project({ baseUrl: set.baseUrl });
    await openRunContext({ yes: true, baseUrl: flagged.baseUrl }, folder, answering());
    vi.stubEnv('SKILLGAUGE_BASE_URL', exported.baseUrl);
    await openRunContext({ yes: true }, folder, answering());
    expect([set, flagged, exported].map(({ keys }) => keys.size)).toEqual([0, 1, 1]);
  });

  test('in --command is in nothing that is stored or shown', async () => {
    const { runner, runnerFlags } = await openRunContext(
      { command: 'node agent.js --api-key corp.4711.zz' },
      project({}),
      answering(),
    );
    expect(runner.identity.detail).toContain('node agent.js --api-key [hidden]');
    expect(JSON.stringify([runner, runnerFlags])).not.toContain('4711');
  });
});

test.each([
  ['agent --token=abc-def-1', 'agent --token=[hidden]'],
  ['env MY_KEY="two words 2" agent', 'env MY_KEY="[hidden]" agent'],
  ['curl -H "Authorization: Bearer opaque-03" x', 'curl -H "Authorization: Bearer [hidden]" x'],
  ['curl -H "x-api-key: opaque-04"', 'curl -H "x-api-key: [hidden]"'],
  ['agent https://me:opaque-05@a.example/?key=opaque-06&v=1', 'agent https://me:[hidden]@a.example/?key=[hidden]&v=1'],
  ['curl -H "Authorization: token opaque-07"', 'curl -H "Authorization: token [hidden]"'],
  ['curl -H "Cookie: id=opaque-08; a=b" -ume:opaque-09', 'curl -H "Cookie: [hidden]" -ume:[hidden]'],
  ['curl -d "{\\"token\\":\\"opaque-10\\"}"', 'curl -d "{\\"token\\":\\"[hidden]\\"}"'],
  ['curl a.example/?X-Amz-Signature=opaque-11', 'curl a.example/?X-Amz-Signature=[hidden]'],
  ['git clone https://0123456789abcdef0123@a.example/b', 'git clone https://[hidden]@a.example/b'],
  ['mysql -u me -popaque-12; docker login -p opaque-13', 'mysql -u me -p[hidden]; docker login -p [hidden]'],
  ['gh secret set A --body opaque-14', 'gh secret set A --body [hidden]'],
  ['aws configure set aws_secret_access_key opaque-15', 'aws configure set aws_secret_access_key [hidden]'],
  ['DB_PASS=opaque-16 SECRET_KEY_BASE=opaque-17 a', 'DB_PASS=[hidden] SECRET_KEY_BASE=[hidden] a'],
  ['docker login; mkdir -p results-1; agent -p prompt-01 bypass=enabled-1; mysql -p database-1', undefined],
  ['agent --password hunter2', 'agent [hidden]'],
  ['agent Zq81LmNo92PqRs73TuVw64', 'agent [hidden]'],
  ['agent --max-tokens 10000000 --key-file ./a --model claude-sonnet-4-5-20250929 --token $TOKEN', undefined],
])('%s is shown without its key', (line, shown = line) => {
  learnSecretsIn(line);
  expect(withoutSecrets(line)).toBe(shown);
});

test.each([
  ['judge', 'runner'],
  ['runner', 'judge'],
])('the cap on cost refuses a %s with no prices beside a priced %s', (unpriced, priced) => {
  const budget = new Budget({ maxCostUsd: 1 });
  budget.spend({ inputTokens: 10, costUsd: 0.1 }, priced);
  budget.spend({ inputTokens: 10 }, unpriced);
  expect(() => budget.requireCost(() => {})).toThrow(
    expect.objectContaining({ remedy: { code: 'give-prices', of: unpriced } }),
  );
});

test('improve and reevaluate list the command checks and the files left out before they ask', async () => {
  const checks = [{ type: 'command', run: 'sh verify-totals.sh' }];
  const evals = ['a', 'b', 'c', 'd'].map((prompt) => ({ prompt, checks }));
  const files = { ...skill('a'), 'a/evals/evals.json': JSON.stringify({ evals }), '.gitignore': '.env' };
  const cwd = repositoryWith({
    ...files,
    'skillgauge.json': '{"runner":{"command":"node -v","judge":{"command":"node -v"}}}',
  });
  const improving = await skillgauge(['improve', 'a'], { cwd });
  expect(improving).toMatchObject({ exitCode: 2, stderr: expect.stringContaining('sh verify-totals.sh') });
  await measure(join(cwd, 'a/SKILL.md'), 'helps');
  writeFiles(cwd, { 'a/notes.md': 'New.', 'a/.env': 'A=1' });
  expect((await skillgauge(['reevaluate', '.'], { cwd })).stderr).toMatch(/sh verify-totals\.sh.*Left out.*\.env/s);
});
