import { workspace } from 'vscode';

const LOOPBACK = ['localhost', '127.0.0.1'];

/** The editor applies its proxy and the system's certificates to extensions, but not to the processes that they start. */
export function networkEnvironment(): NodeJS.ProcessEnv {
  const http = workspace.getConfiguration('http');
  const certificates = http.get('systemCertificates') ? { NODE_USE_SYSTEM_CA: '1' } : {};
  const proxy = http.get('proxySupport') !== 'off' && http.get<string>('proxy');
  if (!proxy) return certificates;
  const { no_proxy, NO_PROXY } = process.env;
  const direct = [...LOOPBACK, ...http.get<string[]>('noProxy', []), no_proxy ?? NO_PROXY].filter(Boolean).join(',');
  // Programs differ on which letter case they read first.
  const variables = Object.entries({ http_proxy: proxy, https_proxy: proxy, no_proxy: direct });
  const inBothCases = variables.flatMap(([name, value]) => [name, name.toUpperCase()].map((each) => [each, value]));
  return { ...certificates, ...Object.fromEntries(inBothCases) };
}
