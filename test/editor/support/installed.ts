import { existsSync, mkdirSync, readFileSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { dirname, join, resolve } from 'node:path';
import { execa } from 'execa';
import { lock } from 'proper-lockfile';

type RunEditor = (args: string[]) => Promise<unknown>;

function packageCompanion(vsix: string) {
  const vsce = resolve('node_modules/@vscode/vsce/vsce');
  const flags = ['--no-dependencies', '--allow-missing-repository', '--skip-license', '--allow-unused-files-pattern'];
  return execa(process.execPath, [vsce, 'package', ...flags, '-o', vsix], { cwd: 'test/editor/support/companion' });
}

async function install(folder: string, runEditor: RunEditor) {
  rmSync(folder, { recursive: true, force: true });
  mkdirSync(folder);
  const [skillgauge, companion] = [join(folder, 'skillgauge.vsix'), join(folder, 'companion.vsix')];
  await Promise.all([execa(process.execPath, ['scripts/package.mjs', skillgauge]), packageCompanion(companion)]);
  const places = ['--user-data-dir', join(folder, 'data'), '--extensions-dir', join(folder, 'extensions')];
  await runEditor([...places, '--install-extension', skillgauge, '--install-extension', companion]);
}

/**
 * A folder with Skillgauge and the companion installed from their .vsix files, made once for each build, by the first
 * test file to ask. `runEditor` runs that editor's command line.
 */
export async function installedExtensions(editor: string, runEditor: RunEditor) {
  const folder = resolve('.vscode-test/installed', editor);
  const stamp = join(folder, 'build');
  const build = String(statSync('dist/extension.js').mtimeMs);
  mkdirSync(dirname(folder), { recursive: true });
  const release = await lock(folder, { realpath: false, stale: 60_000, retries: { retries: 600, factor: 1 } });
  try {
    if (!existsSync(stamp) || readFileSync(stamp, 'utf8') !== build) {
      await install(folder, runEditor);
      writeFileSync(stamp, build);
    }
  } finally {
    await release();
  }
  return join(folder, 'extensions');
}
