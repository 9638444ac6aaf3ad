// Installs the locked packages, unless they are there already. It needs none of them itself.
import { execSync } from 'node:child_process';
import { statSync } from 'node:fs';

const changedAt = (path) => statSync(path, { throwIfNoEntry: false })?.mtimeMs ?? 0;

if (changedAt('node_modules/.package-lock.json') < changedAt('package-lock.json')) {
  // Under `npm install --global`, npm hands its own settings down to this one.
  execSync('npm ci --include=dev --global=false --prefix . --ignore-scripts --no-audit --no-fund', {
    stdio: [0, 2, 2],
  });
}
