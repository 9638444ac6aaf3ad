import { once } from 'node:events';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { text } from 'node:stream/consumers';
import { onTestFinished } from 'vitest';

// biome-ignore lint/suspicious/noExplicitAny: providers' wire formats, read loosely
export type Json = any;

/** A server on loopback that answers each path as one provider does, refusals included. It lasts for the current test. */
export async function strictServer(routes: Record<string, (body: Json) => object | Response>) {
  const posts: { path: string; body: Json }[] = [];
  const server = createServer(async (incoming, response) => {
    const [path, body] = [incoming.url ?? '', JSON.parse((await text(incoming)) || 'null')];
    if (body) posts.push({ path, body });
    const answer = routes[path]?.(body) ?? refusal(404, 'Not found');
    const reply = answer instanceof Response ? answer : Response.json(answer);
    response.writeHead(reply.status, Object.fromEntries(reply.headers)).end(await reply.text());
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  onTestFinished(() => server.close().closeAllConnections());
  return { posts, baseUrl: `http://127.0.0.1:${(server.address() as AddressInfo).port}/v1` };
}

export function refusal(status: number, message: string, headers?: Record<string, string>) {
  return Response.json({ type: 'error', error: { type: 'invalid_request_error', message } }, { status, headers });
}
