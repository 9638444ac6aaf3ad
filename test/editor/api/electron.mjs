// Runs the API suite in desktop VS Code, which the first run downloads. authoring.test.ts runs it in code-server.
import { cpSync, mkdirSync, mkdtempSync, readFileSync, realpathSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import { pathToFileURL } from 'node:url';
import { runTests } from '@vscode/test-electron';

const { version, flags } = JSON.parse(readFileSync(new URL('desktop.json', import.meta.url), 'utf8'));
const scratch = realpathSync.native(mkdtempSync(join(tmpdir(), 'skillgauge-')));
const [folder, home] = [join(scratch, 'my skills'), join(scratch, 'home')];
cpSync('examples', folder, { recursive: true });
mkdirSync(home);
try {
  await runTests({
    version,
    extensionDevelopmentPath: resolve('.'),
    extensionTestsPath: resolve('test/editor/api/suite.js'),
    extensionTestsEnv: { HOME: home, USERPROFILE: home, SKILLGAUGE_DISCOVER: '' },
    // On Windows the arguments pass through a shell unquoted, so the folder goes as a URL.
    launchArgs: [...flags, `--folder-uri=${pathToFileURL(folder)}`, `--user-data-dir=${join(scratch, 'data')}`],
  });
} finally {
  rmSync(scratch, { recursive: true, force: true, maxRetries: 5 });
}
