import { once } from 'node:events';
import { createServer, type ServerResponse } from 'node:http';
import type { AddressInfo } from 'node:net';
import { text } from 'node:stream/consumers';
import { onTestFinished } from 'vitest';
import { type Turn, writeReply } from './scripted-model/replies';
import { type ModelRequest, readRequest } from './scripted-model/requests';

export type { ModelRequest };

export type Reply =
  | string
  | Turn
  | { status: number; message?: string; headers?: Record<string, string> }
  /** Takes over the connection: to hang, to drop it, or to send what no model would. */
  | ((response: ServerResponse) => void);

/** A list gives one reply for each step of a run, and repeats its last. */
export type Script = Reply[] | ((request: ModelRequest) => Reply | Promise<Reply>);

export const callTool = (name: string, input: object): Turn => ({ calls: [{ name, input }] });

function send(response: ServerResponse, status: number, body: object, headers = {}) {
  response.writeHead(status, { 'content-type': 'application/json', ...headers }).end(JSON.stringify(body));
}

function perform(reply: Reply, request: ModelRequest, response: ServerResponse) {
  if (typeof reply === 'function') return reply(response);
  if (typeof reply === 'object' && 'status' in reply) {
    const { status, message = `scripted ${status}`, headers } = reply;
    return send(response, status, { type: 'error', error: { type: 'api_error', code: status, message } }, headers);
  }
  const { type, body } = writeReply(request, typeof reply === 'string' ? { text: reply } : reply);
  response.writeHead(200, { 'content-type': type }).end(body);
}

/**
 * A model that says what it is told to, on loopback, in the OpenAI chat and responses, Anthropic and Gemini formats.
 * It proves plumbing, never quality. `pages` are further JSON answers, by path.
 */
export async function startScriptedModel(script: Script, pages: Record<string, object> = {}) {
  const requests: ModelRequest[] = [];
  const known: Record<string, object> = { '/v1/models': { data: [{ id: 'scripted' }] }, ...pages };
  const server = createServer(async (incoming, response) => {
    const [path = ''] = (incoming.url ?? '').split('?');
    const request = readRequest(path, incoming.headers, await text(incoming));
    if (!request) return send(response, known[path] ? 200 : 404, known[path] ?? { error: { message: 'Not found' } });
    requests.push(request);
    const reply = Array.isArray(script) ? (script[request.step] ?? script.at(-1) ?? '') : await script(request);
    perform(reply, request, response);
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  const { port } = server.address() as AddressInfo;
  const origin = `http://127.0.0.1:${port}`;
  const baseUrl = `${origin}/v1`;
  return {
    port,
    origin,
    baseUrl,
    requests,
    /** What makes this the runner of `skillgauge eval` or `improve`. */
    flags: ['--runner', 'model', '--base-url', baseUrl, '--model', 'scripted'],
    close: () => new Promise<void>((resolve) => server.close(() => resolve()).closeAllConnections()),
  };
}

export type ScriptedModel = Awaited<ReturnType<typeof startScriptedModel>>;

/** A scripted model that lasts for the current test. */
export async function scriptedModel(script: Script, pages?: Record<string, object>) {
  const model = await startScriptedModel(script, pages);
  onTestFinished(model.close);
  return model;
}
