import { execFileSync } from 'node:child_process';
import { existsSync, mkdirSync, readFileSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { join, resolve } from 'node:path';

function packageCompanion(vsix: string) {
  const vsce = resolve('node_modules/@vscode/vsce/vsce');
  const flags = ['--no-dependencies', '--allow-missing-repository', '--skip-license', '--allow-unused-files-pattern'];
  execFileSync(process.execPath, [vsce, 'package', ...flags, '-o', vsix], {
    cwd: 'test/editor/support/companion',
    stdio: 'pipe',
  });
}

/**
 * A folder with Skillgauge and the companion installed from their .vsix files, made once for each build.
 * `runEditor` runs that editor's command line.
 */
export async function installedExtensions(editor: string, runEditor: (args: string[]) => unknown) {
  const folder = resolve('.vscode-test/installed', editor);
  const extensions = join(folder, 'extensions');
  const stamp = join(folder, 'build');
  const build = String(statSync('dist/extension.js').mtimeMs);
  if (existsSync(stamp) && readFileSync(stamp, 'utf8') === build) return extensions;

  rmSync(folder, { recursive: true, force: true });
  mkdirSync(folder, { recursive: true });
  const [skillgauge, companion] = [join(folder, 'skillgauge.vsix'), join(folder, 'companion.vsix')];
  execFileSync(process.execPath, ['scripts/package.mjs', skillgauge], { stdio: 'pipe' });
  packageCompanion(companion);
  const places = ['--user-data-dir', join(folder, 'data'), '--extensions-dir', extensions];
  await runEditor([...places, '--install-extension', skillgauge, '--install-extension', companion]);
  writeFileSync(stamp, build);
  return extensions;
}
