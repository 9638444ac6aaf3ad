import { randomUUID } from 'node:crypto';
import { once } from 'node:events';
import { createServer, type IncomingMessage, type ServerResponse } from 'node:http';
import type { AddressInfo } from 'node:net';
import { Server } from '@modelcontextprotocol/sdk/server/index.js';
import { StreamableHTTPServerTransport } from '@modelcontextprotocol/sdk/server/streamableHttp.js';
import { CallToolRequestSchema, ListToolsRequestSchema } from '@modelcontextprotocol/sdk/types.js';
import type { Mocks } from './mocks';

/** The SDK's low-level server, since a case gives its tools' schemas as JSON and not as zod. */
function mockServer(serverName: string, mocks: Mocks): Server {
  const server = new Server({ name: serverName, version: '1.0.0' }, { capabilities: { tools: {} } });
  server.setRequestHandler(ListToolsRequestSchema, () => ({
    tools: mocks.tools
      .filter((tool) => tool.server === serverName)
      .map(({ name, description = name, inputSchema }) => ({ name, description, inputSchema })),
  }));
  server.setRequestHandler(CallToolRequestSchema, ({ params }) => {
    const { text, failed } = mocks.callTool(serverName, params.name, params.arguments);
    return { content: [{ type: 'text', text }], isError: failed };
  });
  return server;
}

async function respond(server: Server, request: IncomingMessage, response: ServerResponse): Promise<void> {
  const transport = new StreamableHTTPServerTransport({ sessionIdGenerator: undefined, enableJsonResponse: true });
  response.on('close', () => void server.close());
  await server.connect(transport);
  await transport.handleRequest(request, response);
}

/** Lends the address of each mocked MCP server, by its name. They listen on loopback, at a path that cannot be guessed. */
export async function withMcpServers<Result>(
  mocks: Mocks,
  work: (addresses: Record<string, string>) => Promise<Result>,
): Promise<Result> {
  const names = new Map(
    [...new Set(mocks.tools.map(({ server }) => server))].map((name) => [`/${randomUUID()}`, name]),
  );
  const http = createServer((request, response) => {
    const name = names.get(request.url ?? '');
    if (name === undefined || request.method !== 'POST') response.writeHead(name ? 405 : 404).end();
    else respond(mockServer(name, mocks), request, response).catch(() => response.destroy());
  });
  await once(http.listen(0, '127.0.0.1'), 'listening');
  const origin = `http://127.0.0.1:${(http.address() as AddressInfo).port}`;
  try {
    return await work(Object.fromEntries([...names].map(([path, name]) => [name, origin + path])));
  } finally {
    http.close().closeAllConnections();
  }
}
