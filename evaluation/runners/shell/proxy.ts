import { randomBytes } from 'node:crypto';
import { once } from 'node:events';
import type { AddressInfo, Socket } from 'node:net';
import { matchesDomainPatternWithPort } from '@anthropic-ai/sandbox-runtime/dist/sandbox/domain-pattern.js';
import { createHttpProxyServer } from '@anthropic-ai/sandbox-runtime/dist/sandbox/http-proxy.js';
import {
  canonicalizeHost,
  isValidHost,
  resolveParentProxy,
} from '@anthropic-ai/sandbox-runtime/dist/sandbox/parent-proxy.js';
import { createResolvedAddressGuard } from '@anthropic-ai/sandbox-runtime/dist/sandbox/resolved-address-guard.js';

/** A run's only way out of its sandbox. */
export interface HostProxy {
  /** On Linux the sandbox has a network of its own, and reaches the proxy through a socket file. */
  socket?: string;
  port?: number;
  token: string;
  close(): void;
}

/** Starts a proxy that reaches `hosts` and nothing else. Each run has its own, so that no case borrows another's hosts. */
export async function startProxy(hosts: string[], socket: string | undefined): Promise<HostProxy> {
  const token = randomBytes(16).toString('hex');
  const guard = createResolvedAddressGuard({ allowedDomains: hosts });
  const server = createHttpProxyServer({
    filter: (port, host) =>
      isValidHost(host) &&
      hosts.some((granted) => matchesDomainPatternWithPort(canonicalizeHost(host) ?? host, port, granted)),
    lookupFor: (port) => guard.lookupFor(port),
    parentProxy: resolveParentProxy(undefined),
    proxyAuthToken: token,
  });
  const connections = new Set<Socket>();
  server.on('connection', (connection) => {
    connections.add(connection.once('close', () => connections.delete(connection)));
  });
  await once(socket ? server.listen(socket) : server.listen(0, '127.0.0.1'), 'listening');
  return {
    socket,
    port: socket ? undefined : (server.address() as AddressInfo).port,
    token,
    close() {
      server.close();
      for (const connection of connections) connection.destroy();
    },
  };
}
