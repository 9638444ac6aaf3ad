import type { ServerResponse } from 'node:http';
import { afterEach, describe, expect, test, vi } from 'vitest';
import { addressOf } from '../../../evaluation/runners/built-in/address';
import { withoutOwnKeys } from '../../../evaluation/runners/secrets';
import { folderWith } from '../../support/folder';
import { callTool, type Reply, scriptedModel } from '../../support/scripted-model';
import { builtIn, openModel, question, requestFor } from './request';

const KEY = 'made-up-0123456789';
afterEach(() => void vi.unstubAllEnvs());

describe('addresses', () => {
  test.each([
    ['localhost:11434', 'http://localhost:11434/v1', 'openai'],
    [' http://127.0.0.1:8080/v1/ ', 'http://127.0.0.1:8080/v1', 'openai'],
    ['https://gateway.example/llm/v2/chat/completions?api-version=1', 'https://gateway.example/llm/v2', 'openai'],
    ['api.anthropic.com', 'https://api.anthropic.com/v1', 'anthropic'],
    ['https://gateway.example/anthropic', 'https://gateway.example/anthropic/v1', 'anthropic'],
    ['https://gateway.example/v1/messages', 'https://gateway.example/v1', 'anthropic'],
    ['https://openrouter.ai', 'https://openrouter.ai/api/v1', 'openai'],
  ])('%s', (typed, baseUrl, api) => expect(addressOf(typed, undefined, [])).toMatchObject({ baseUrl, api }));

  test.each([
    ['ftp://gateway.example', /not an http/],
    ['two words', /not an http/],
    ['https://me:hunter2@gateway.example', /^(?!.*hunter2).*password/],
  ])('refuses %s', (typed, message) => expect(() => addressOf(typed, undefined, [])).toThrow(message));
});

describe('keys', () => {
  test.each([
    ['https://api.openai.com/v1', KEY],
    ['http://api.openai.com/v1', undefined],
    ['https://api.openai.com.example/v1', undefined],
    ['https://api.anthropic.com', undefined],
  ])("a provider's variable for %s", (url, value) => {
    vi.stubEnv('OPENAI_API_KEY', KEY);
    expect(addressOf(url, undefined, []).key?.value).toBe(value);
  });

  test.each(['openai', 'anthropic'] as const)("no provider's key goes to another %s endpoint", async (api) => {
    for (const name of ['OPENAI_API_KEY', 'ANTHROPIC_API_KEY', 'ANTHROPIC_AUTH_TOKEN']) vi.stubEnv(name, KEY);
    const { adviser, model } = await builtIn(['Hi.'], { api });
    await adviser.ask(question);
    expect(JSON.stringify(model.requests)).not.toContain(KEY);
  });

  test('ours is sent, and comes back in nothing', async () => {
    vi.stubEnv('SKILLGAUGE_API_KEY', `${KEY}\r\n`);
    const refusal = { status: 401, message: `Incorrect API key: ${KEY}` };
    const { runner, model } = await builtIn([{ text: `It is ${KEY}`, ...callTool('read', { path: 'env' }) }, refusal]);
    const output = await runner.run(requestFor('with', { folder: folderWith({ env: KEY }) }));
    expect(model.requests[0]?.headers.authorization).toBe(`Bearer ${KEY}`);
    expect(output.end).toMatchObject({
      fatal: true,
      message: expect.stringMatching(/401.*\[hidden].*SKILLGAUGE_API_KEY/s),
    });
    expect(JSON.stringify([output, runner])).not.toContain(KEY);
    await expect((await builtIn([refusal])).adviser.ask(question)).rejects.toThrow('Incorrect API key: [hidden]');
  });

  test('a redirect is not followed', async () => {
    const other = await scriptedModel(['Thanks.']);
    const { runner } = await builtIn([{ status: 307, headers: { location: `${other.baseUrl}/messages` } }], {
      api: 'anthropic',
    });
    expect((await runner.run(requestFor('with'))).end).toMatchObject({
      message: expect.stringContaining('Check the base URL'),
    });
    expect(other.requests).toEqual([]);
  });

  test('an ordinary word that happens to be a password stays in an answer', () => {
    vi.stubEnv('POSTGRES_PASSWORD', 'postgres');
    vi.stubEnv('NPM_TOKEN', 'npm_0123456789');
    expect(withoutOwnKeys('postgres npm_0123456789')).toBe('postgres [hidden]');
  });
});

describe('faults are errors, not failed tasks', () => {
  test.each<[string, Reply, object]>([
    ['an overload', { status: 503, headers: { 'retry-after': '7' } }, { fatal: false, retryAfterMs: 7000 }],
    ['no credit', { status: 429, message: 'insufficient_quota' }, { fatal: true }],
    ['a crash', { status: 500 }, { fatal: false }],
    ['no key', { status: 401 }, { fatal: true, message: expect.stringContaining('set SKILLGAUGE_API_KEY') }],
    [
      'a wrong model',
      { status: 404, message: 'no model m' },
      { fatal: true, message: expect.stringContaining('no model m') },
    ],
    ['a dropped connection', (response) => response.destroy(), { fatal: false }],
    [
      'an error sent as a success',
      (response) => response.end('{"error":{"message":"Provider is busy"}}'),
      { fatal: false, message: expect.stringContaining('Provider is busy') },
    ],
    ['a web page', (response) => response.end('<html>'), { message: expect.stringContaining('no usable reply') }],
    [
      'no choices',
      (response) => response.end('{"choices":[]}'),
      { message: expect.stringContaining('no usable reply') },
    ],
  ])('%s', async (_, reply, end) => {
    const { runner, model } = await builtIn([reply]);
    expect((await runner.run(requestFor('with'))).end).toMatchObject({ kind: 'error', ...end });
    expect(model.requests).toHaveLength(1);
  });

  test('a dead server is waited for only if it has ever replied', async () => {
    const { runner, model } = await builtIn([
      (response) => response.setHeader('connection', 'close').end('{"choices":[{"message":{"content":"Hi."}}]}'),
    ]);
    expect((await runner.run(requestFor('with'))).answer).toBe('Hi.');
    await model.close();
    expect((await runner.run(requestFor('with'))).end).toMatchObject({ kind: 'error', fatal: false });
    const fresh = await openModel({ baseUrl: model.baseUrl });
    expect((await fresh.runner.run(requestFor('with'))).end).toMatchObject({
      fatal: true,
      message: expect.stringContaining(`Cannot reach ${model.baseUrl} (`),
    });
  });

  test('an adviser tries again', async () => {
    let asked = 0;
    const { adviser } = await builtIn(() => (asked++ < 2 ? { status: 429, headers: { 'retry-after': '0' } } : 'B'));
    expect((await adviser.ask(question)).text).toBe('B');
  });
});

test('an endless reply is cut off', async () => {
  const endless = (response: ServerResponse) =>
    void response.write('x'.repeat(65_536), (error) => error || endless(response));
  const { runner } = await builtIn([endless]);
  expect((await runner.run(requestFor('with'))).end).toEqual({ kind: 'exhausted', limit: 'output' });
});

test('the model may go unnamed where the server has just one', async () => {
  const serving = (...ids: string[]) =>
    builtIn([], { model: undefined }, { '/v1/models': { data: ids.map((id) => ({ id })) } });
  expect((await serving('chatty', 'nomic-embed-text')).runner.identity.model).toBe('chatty');
  await expect(serving('a', 'b')).rejects.toThrow(/No model is named.*serves a, b/);
});

test('whatever changes the results is in the identity', async () => {
  const { runner } = await openModel({
    baseUrl: 'localhost:9/v1?key=secret',
    temperature: 0,
    maxTokens: 9,
    skillDelivery: 'prompt',
  });
  expect(runner.identity.detail).toBe('http://localhost:9/v1 temperature=0 max-tokens=9 skill-delivery=prompt');
  await expect(openModel({ baseUrl: 'localhost:9', inputPrice: 1 })).rejects.toThrow(/together/);
});
