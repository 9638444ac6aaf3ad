import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { existsSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { execa } from 'execa';
import { chromium } from 'playwright-core';
import { installedExtensions } from './installed';
import { type OpenWindow, VIEWPORT, type WindowOptions } from './window';

const home = resolve('.cache/code-server');
const node = join(home, 'bin/node');
// Not conda-forge's `bin/code-server`, which passes its arguments on unquoted.
const entry = join(home, 'share/code-server/out/node/entry.js');
const noMarketplace = { EXTENSIONS_GALLERY: '{}' };

export const hasCodeServer = existsSync(entry);

const offline = ['--no-first-run', '--disable-background-networking', '--disable-component-update', '--disable-quic'];
const executablePath = process.env.CHROMIUM ?? '/usr/bin/chromium-headless-shell';

/** Starts VS Code's server on loopback. It asks for no password, so it must never listen anywhere else. */
async function startServer({ dataFolder, flags, env }: WindowOptions) {
  const extensions = await installedExtensions('code-server', (args) =>
    execa(node, [entry, ...args], { env: noMarketplace, stdin: 'ignore' }),
  );
  const places = ['--user-data-dir', dataFolder, '--extensions-dir', extensions];
  const quiet = ['--disable-telemetry', '--disable-update-check', '--disable-proxy'];
  const server = spawn(node, [entry, ...places, '--bind-addr', '127.0.0.1:0', '--auth', 'none', ...quiet, ...flags], {
    env: { ...process.env, ...noMarketplace, ...env },
    detached: true,
    stdio: ['ignore', 'pipe', 'ignore'],
  });
  // It forks, so the whole group is ended.
  const kill = () => {
    if (server.pid && server.exitCode === null && server.signalCode === null) process.kill(-server.pid, 'SIGKILL');
  };
  process.once('exit', kill);
  const exited = once(server, 'exit');
  const host = await new Promise<string>((found, fail) => {
    exited.then(() => fail(new Error('code-server ended before it listened.')), fail);
    server.stdout.on('data', (data) => {
      const address = /listening on http:\/\/([\d.:]+)/.exec(String(data))?.[1];
      if (address) found(address);
    });
  });
  return {
    host,
    async stop() {
      process.off('exit', kill);
      kill();
      await exited;
    },
  };
}

export const openCodeServer: OpenWindow = async (options) => {
  const server = await startServer(options);
  const browser = await chromium.launch({ executablePath, args: [...offline, '--disable-gpu'] });
  const page = await browser.newPage({ viewport: VIEWPORT });
  const query = new URLSearchParams(Object.keys(options.target).length > 0 ? options.target : { ew: 'true' });
  await page.goto(`http://${server.host}/?${query}`, { timeout: 90_000 });
  return {
    page,
    async stop() {
      await browser.close();
      await server.stop();
    },
  };
};
