// Installs the locked packages, unless they are there already. It needs none of them itself.
import { execSync } from 'node:child_process';
import { existsSync, mkdirSync, realpathSync, statSync, unlinkSync } from 'node:fs';
import { join } from 'node:path';

const changedAt = (path) => statSync(path, { throwIfNoEntry: false })?.mtimeMs ?? 0;

/**
 * To build a git URL, `npm install --global` calls npm again in a temporary clone, still global. That call links the
 * clone into the package's place, so the package would be unpacked into the clone and deleted with it.
 */
function undoLinkToClone() {
  const { _PACOTE_NO_PREPARE_: isNested, npm_config_global_prefix: prefix = '' } = process.env;
  const place = join(prefix, process.platform === 'win32' ? '' : 'lib', 'node_modules', 'skillgauge');
  if (!isNested || !existsSync(place) || realpathSync(place) !== realpathSync('.')) return;
  unlinkSync(place);
  mkdirSync(place);
}

undoLinkToClone();
if (changedAt('node_modules/.package-lock.json') < changedAt('package-lock.json')) {
  // Under `npm install --global`, npm hands its own settings down to this one.
  execSync('npm ci --include=dev --global=false --prefix . --ignore-scripts --no-audit --no-fund', {
    stdio: [0, 2, 2],
  });
}
