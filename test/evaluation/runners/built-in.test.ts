import { existsSync, readdirSync, readFileSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, onTestFinished, test, vi } from 'vitest';
import { CutShort } from '../../../evaluation/runners/endings';
import { openBackend } from '../../../evaluation/runners/open';
import type { Relay, RelayRequest } from '../../../workspace/conversation';
import { folderWith } from '../../support/folder';
import { callTool } from '../../support/scripted-model';
import { builtIn, question, requestFor, SKILL } from './request';

const bash = (command: string) => callTool('bash', { command });
const loadSkill = callTool('skill', { name: 'demo' });

describe.each(['openai', 'anthropic'] as const)('over the %s API', (api) => {
  test('loads the skill, works in its folder and answers', async () => {
    const script = [
      loadSkill,
      callTool('read', { path: '.agents/skills/demo/references/birds.md' }),
      {
        calls: [
          { name: 'write', input: { path: 'out/名.txt', content: '鹭\n' } },
          { name: 'bash', input: { command: "cat out/名.txt; awk -F, '{s+=$2} END {print s}' in.csv | tee sum" } },
        ],
      },
      '',
      '<think>hmm</think>\nHeron.',
    ];
    const { runner, model } = await builtIn(script, { api, inputPrice: 1, outputPrice: 10 });
    const request = requestFor('with', { folder: folderWith({ 'in.csv': 'a,1\nb,2\n' }) });
    expect(await runner.run(request)).toMatchObject({
      end: { kind: 'answered' },
      answer: 'Heron.',
      delivery: 'triggered',
      skillsSeen: ['demo'],
      usage: { inputTokens: 4000, outputTokens: 200, costUsd: 0.006 },
    });
    expect(model.requests[0]?.system).toContain('demo: Use for demonstrations.');
    expect(model.requests[0]?.raw).not.toContain('heron');
    expect(model.requests[3]?.toolResults).toEqual([
      expect.stringMatching(/^The password of the day is heron/),
      'Herons wade.',
      'Wrote out/名.txt.',
      '鹭\n3\n',
    ]);
    expect(readFileSync(join(request.folder, 'sum'), 'utf8')).toBe('3\n');
  });

  test('advises with no tools', async () => {
    const { adviser, model } = await builtIn(['A'], { api });
    expect(await adviser.ask(question)).toEqual({ text: 'A', usage: { inputTokens: 1000, outputTokens: 50 } });
    expect(model.requests).toMatchObject([{ system: 'Judge.', prompt: 'Which?', tools: [] }]);
  });

  test('a reply cut short is a failure of a run, and no advice', async () => {
    const { runner, adviser } = await builtIn([{ text: 'and so', truncated: true }], { api });
    expect((await runner.run(requestFor('without'))).end).toEqual({ kind: 'exhausted', limit: 'output' });
    await expect(adviser.ask(question)).rejects.toThrow(CutShort);
  });
});

describe('the arms', () => {
  test('the baseline has the same tools, and nothing of the skill', async () => {
    const { runner, model } = await builtIn([loadSkill, 'No idea.']);
    const output = await runner.run(requestFor('without'));
    expect(output).toMatchObject({ delivery: 'not-triggered', skillsSeen: [], answer: 'No idea.' });
    expect(model.requests[0]?.tools).toEqual(['read', 'write', 'bash', 'skill']);
    expect(model.requests[0]?.raw).not.toContain('demo');
    expect(model.requests[1]?.toolResults[0]).toContain('no skill named');
  });

  test.each([
    ['answering at once', ['Hello.'], 'not-triggered'],
    ['listing it', [bash('find . -name SKILL.md'), 'Hello.'], 'not-triggered'],
    ['reading it', [bash('cat .agents/skills/*/SKILL.md'), 'Hello.'], 'triggered'],
  ])('%s', async (_, script, delivery) => {
    expect((await (await builtIn(script)).runner.run(requestFor('with'))).delivery).toBe(delivery);
  });

  test('a byte-order mark and Windows line ends change nothing', async () => {
    const { runner, model } = await builtIn(['Hi.'], { skillDelivery: 'prompt' });
    for (const text of [SKILL, `\uFEFF${SKILL.replaceAll('\n', '\r\n')}`]) {
      await runner.run(requestFor('with', { skillFolder: folderWith({ 'SKILL.md': text }) }));
    }
    expect(model.requests[0]?.system).toContain('<skill name="demo">\nThe password of the day is heron.\n</skill>');
    expect(model.requests[1]?.raw).toBe(model.requests[0]?.raw);
  });
});

describe('a model that cannot call tools', () => {
  const inputs = () => folderWith({ 'in.csv': 'a,1', 'logo.png': new Uint8Array([0x89, 0xff]) });

  test.each([
    [400, 'registry.ollama.ai/library/gemma:2b does not support tools'],
    [500, 'Unsupported param: tools'],
    [400, '"auto" tool choice requires --enable-auto-tool-choice and --tool-call-parser to be set'],
    [404, 'No endpoints found that support tool use.'],
  ])('gets the skill and the files in its prompt after %i %s', async (status, message) => {
    const { runner, model } = await builtIn(({ tools }) => (tools.length > 0 ? { status, message } : 'Heron.'));
    expect(await runner.run(requestFor('with', { folder: inputs() }))).toMatchObject({
      answer: 'Heron.',
      delivery: 'in-prompt',
    });
    await runner.run(requestFor('without', { folder: inputs() }));
    const [, withSkill, without] = model.requests;
    expect(model.requests).toHaveLength(3);
    expect(withSkill?.system).toMatch(/is heron.*Herons wade/s);
    expect(withSkill?.prompt).toMatch(/"in.csv">\na,1\n.*"logo.png">\n\(too large, or not text\).*Say it\.$/s);
    expect(without?.prompt).toBe(withSkill?.prompt);
    expect(without?.raw).not.toMatch(/heron/i);
  });

  test('is known by what llama.cpp says of its template', async () => {
    const pages = { '/props': { chat_template_caps: { supports_tools: true, supports_tool_calls: false } } };
    const { runner, model } = await builtIn(['Heron.'], {}, pages);
    expect((await runner.run(requestFor('with'))).delivery).toBe('in-prompt');
    expect(model.requests).toMatchObject([{ tools: [] }]);
  });

  test('is an error where tools were asked for', async () => {
    const { runner } = await builtIn([{ status: 400, message: 'm does not support tools' }], {
      skillDelivery: 'tools',
    });
    expect((await runner.run(requestFor('with'))).end).toMatchObject({ kind: 'error', fatal: true });
  });
});

describe('the interpreted shell', () => {
  test('reaches nothing outside its folder, by path or by link', async () => {
    const parent = folderWith({ 'answers.txt': 'forty-two', 'run/in.txt': '' });
    const folder = join(parent, 'run');
    symlinkSync(parent, join(folder, 'up'), 'junction');
    const answers = join(parent, 'answers.txt');
    const tries = [
      ...['../answers.txt', answers, 'up/answers.txt', '..\\answers.txt'].map((path) => callTool('read', { path })),
      ...['../made', join(parent, 'made'), 'up/made', 'up/answers.txt'].map((path) =>
        callTool('write', { path, content: 'x' }),
      ),
      bash(`cat ../answers.txt up/answers.txt '${answers}'; grep -r forty /work; cp -r up copy; cat copy/answers.txt`),
      bash(`ln -s '${answers}' soft; ln '${answers}' hard; ln up/answers.txt hard2; cat soft hard hard2`),
      bash('echo x >> up/answers.txt; mv up/answers.txt .; rm -f up/answers.txt; rm -rf up/; env'),
      bash('for program in node python3 curl sqlite3; do $program; echo "$program $?"; done'),
    ];
    const { runner, model } = await builtIn([...tries, 'Gave up.']);
    const output = await runner.run(requestFor('without', { folder }));
    const results = model.requests.at(-1)?.toolResults ?? [];
    expect(output.answer).toBe('Gave up.');
    expect(results.join()).not.toMatch(/forty-two|SKILLGAUGE_DISCOVER/);
    expect(results.at(-1)).toContain('node 127\npython3 127\ncurl 127\nsqlite3 127');
    expect(readdirSync(parent).sort()).toEqual(['answers.txt', 'run']);
    expect(readFileSync(answers, 'utf8')).toBe('forty-two');
  });

  test('caps what a command prints, and what a run writes', async () => {
    const folder = folderWith({ big: new Uint8Array(9_000_000), 'long.txt': 'line\n'.repeat(100_000) });
    const script = [
      bash('cat long.txt'),
      bash('for i in $(seq 20); do cp big "big$i"; done'),
      bash('while true; do :; done'),
      'Oh.',
    ];
    const { runner, model } = await builtIn(script);
    expect((await runner.run(requestFor('without', { folder }))).answer).toBe('Oh.');
    const [printed, written, looped] = model.requests.at(-1)?.toolResults ?? [];
    expect(printed?.length).toBeLessThan(61_000);
    expect(written).toMatch(/ENOSPC|No space/);
    expect(existsSync(join(folder, 'big20'))).toBe(false);
    expect(looped).toMatch(/too many|limit|deadline/i);
  });

  test('a wrong tool or wrong arguments are told to the model', async () => {
    const { runner } = await builtIn([callTool('browse', {}), callTool('read', { file: 1 }), 'Sorry.']);
    const { transcript, end } = await runner.run(requestFor('without'));
    expect(end).toEqual({ kind: 'answered' });
    expect(transcript).toMatchObject([
      { name: 'browse', failed: true },
      { name: 'read', failed: true },
      { text: 'Sorry.' },
    ]);
  });
});

describe('limits', () => {
  test('running out of turns is a failure', async () => {
    const { runner, model } = await builtIn([bash('true')]);
    expect((await runner.run(requestFor('without', { maxTurns: 3 }))).end).toEqual({
      kind: 'exhausted',
      limit: 'turns',
    });
    expect(model.requests).toHaveLength(3);
  });

  test('so is filling the context, unless it was too small to begin with', async () => {
    const full = { status: 400, message: "This model's maximum context length is 4096 tokens" };
    const late = await builtIn([bash('true'), full]);
    expect((await late.runner.run(requestFor('with'))).end).toEqual({ kind: 'exhausted', limit: 'output' });
    const early = await builtIn([full]);
    expect((await early.runner.run(requestFor('with'))).end).toMatchObject({ kind: 'error', fatal: true });
  });

  test('cancelling rejects with the reason', async () => {
    const controller = new AbortController();
    const { runner } = await builtIn([() => controller.abort(new Error('Enough.'))]);
    await expect(runner.run(requestFor('with', { signal: controller.signal }))).rejects.toThrow('Enough.');
  });
});

describe("over the editor's models", () => {
  const open = (relay?: Relay, model = 'acme/m') =>
    openBackend({ choice: { name: 'vscode', model }, folder: '.', keyVariables: [] }, relay);

  test('it is the same agent', async () => {
    const requests: RelayRequest[] = [];
    const { runner } = await open(async (request) => {
      if (requests.push(request) === 1)
        return { parts: [{ type: 'tool-call', id: 'c', name: 'skill', input: { name: 'demo' } }] };
      return { parts: ['Her', 'on.'].map((text) => ({ type: 'text', text })), inputTokens: 7, outputTokens: 2 };
    });
    expect(await runner.run(requestFor('with'))).toMatchObject({
      answer: 'Heron.',
      delivery: 'triggered',
      usage: { inputTokens: 7 },
    });
    expect(requests[0]?.tools[0]).toMatchObject({ name: 'read', inputSchema: { required: ['path'] } });
    expect(requests[1]?.messages.slice(1)).toEqual([
      { role: 'user', parts: [{ type: 'text', text: 'Say it.' }] },
      { role: 'assistant', parts: [{ type: 'tool-call', id: 'c', name: 'skill', input: { name: 'demo' } }] },
      { role: 'user', parts: [{ type: 'tool-result', id: 'c', text: expect.stringContaining('heron') }] },
    ]);
  });

  test.each([
    ['NoPermissions', true],
    ['Blocked', true],
    ['ChatQuotaExceeded', true],
    ['Error', false],
  ])('%s is an error', async (code, fatal) => {
    const { runner } = await open(async () => ({ error: 'Not now.', code }));
    expect((await runner.run(requestFor('with'))).end).toEqual({
      kind: 'error',
      fatal,
      message: expect.stringContaining('Not now.'),
    });
  });

  test.each([
    ['before the model has said a word is an error', 0, { kind: 'error', fatal: false }],
    ['later is a failure', 1, { kind: 'exhausted', limit: 'time' }],
  ])('running out of time %s', async (_, replies, end) => {
    vi.useFakeTimers({ toFake: ['setTimeout'] });
    onTestFinished(() => void vi.useRealTimers());
    let asked = 0;
    const { runner } = await open(async (_request, signal) => {
      if (asked++ < replies) return { parts: [{ type: 'tool-call', id: 'c', name: 'skill', input: { name: 'demo' } }] };
      vi.advanceTimersByTime(120_000);
      throw signal.reason;
    });
    expect((await runner.run(requestFor('with'))).end).toMatchObject(end);
  });

  test('a rate limit is waited for', async () => {
    const replies = [{ error: 'Slow down.', code: 'ChatRateLimited' }];
    const { runner } = await open(async () => replies.pop() ?? { parts: [{ type: 'text', text: 'Heron.' }] });
    expect(await runner.run(requestFor('with'))).toMatchObject({ end: { kind: 'answered' }, answer: 'Heron.' });
  });

  test('a reply that is too long has met a limit', async () => {
    const { runner } = await open(async () => ({ error: 'Response too long.', code: 'Error' }));
    expect((await runner.run(requestFor('with'))).end).toEqual({ kind: 'exhausted', limit: 'output' });
  });

  test('a router among models is refused', () =>
    expect(open(async () => ({ parts: [] }), 'copilot/auto')).rejects.toThrow(/could not be compared/));

  test('outside the editor it says so', () => expect(open()).rejects.toThrow(/only inside the editor/));
});
