import { execFileSync, spawn } from 'node:child_process';
import { once } from 'node:events';
import { existsSync, mkdirSync, readFileSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { join, resolve } from 'node:path';

const home = resolve('.cache/code-server');
const node = join(home, 'bin/node');
// Not conda-forge's `bin/code-server`, which passes its arguments on unquoted.
const entry = join(home, 'share/code-server/out/node/entry.js');
const noMarketplace = { EXTENSIONS_GALLERY: '{}' };

/** In CI a missing editor is a failure, never a skip. */
export const hasEditor = existsSync(entry) || Boolean(process.env.CI);

if (!hasEditor) console.warn('.cache/code-server is absent, so the editor tests are skipped. See .ci/install-tools.');

function packageExtension(folder: string, vsix: string) {
  const vsce = resolve('node_modules/@vscode/vsce/vsce');
  const flags = [
    '--no-dependencies',
    '--allow-missing-repository',
    '--no-rewrite-relative-links',
    '--skip-license',
    '--allow-unused-files-pattern',
  ];
  execFileSync(process.execPath, [vsce, 'package', ...flags, '-o', vsix], { cwd: folder, stdio: 'pipe' });
  return vsix;
}

/** A folder with Skillgauge and the companion installed from their .vsix files, made once for each build. */
function installedExtensions() {
  const folder = resolve('.vscode-test/installed');
  const extensions = join(folder, 'extensions');
  const stamp = join(folder, 'build');
  const build = String(statSync('dist/extension.js').mtimeMs);
  if (existsSync(stamp) && readFileSync(stamp, 'utf8') === build) return extensions;

  rmSync(folder, { recursive: true, force: true });
  mkdirSync(folder, { recursive: true });
  const packages = [
    packageExtension('.', join(folder, 'skillgauge.vsix')),
    packageExtension('test/editor/support/companion', join(folder, 'companion.vsix')),
  ];
  const places = ['--user-data-dir', join(folder, 'data'), '--extensions-dir', extensions];
  execFileSync(node, [entry, ...places, ...packages.flatMap((vsix) => ['--install-extension', vsix])], {
    env: { ...process.env, ...noMarketplace },
    stdio: 'pipe',
  });
  writeFileSync(stamp, build);
  return extensions;
}

/** Starts VS Code's server on loopback. It asks for no password, so it must never listen anywhere else. */
export async function startCodeServer(dataFolder: string, flags: string[], env: Record<string, string>) {
  const places = ['--user-data-dir', dataFolder, '--extensions-dir', installedExtensions()];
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
