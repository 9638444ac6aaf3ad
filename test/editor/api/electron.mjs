// Runs the API suite in desktop VS Code, which the first run downloads.
import { cpSync, mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import { runTests } from '@vscode/test-electron';

const scratch = mkdtempSync(join(tmpdir(), 'skillgauge-'));
cpSync('examples', join(scratch, 'skills'), { recursive: true });
try {
  await runTests({
    extensionDevelopmentPath: resolve('.'),
    extensionTestsPath: resolve('test/editor/api/suite.js'),
    launchArgs: [join(scratch, 'skills'), '--user-data-dir', join(scratch, 'data')],
  });
} finally {
  rmSync(scratch, { recursive: true, force: true });
}
