// Opens the examples in an editor that has this extension loaded. With no editor, prints their findings.
import { resolve } from 'node:path';
import { execaSync } from 'execa';

const EDITORS = ['code', 'code-insiders', 'codium', 'cursor', 'windsurf', 'trae'];
const opening = [
  `--extensionDevelopmentPath=${resolve()}`,
  resolve('examples'),
  resolve('examples/publish-docs/SKILL.md'),
];

const editor = EDITORS.find((name) => !execaSync(name, opening, { reject: false, stdio: 'ignore' }).failed);
if (editor) {
  console.log(`Opened examples/ in ${editor}.`);
} else {
  console.error(`No editor opened (tried ${EDITORS.join(', ')}), so here is what it would show.\n`);
  execaSync(process.execPath, ['dist/cli.js', 'lint', 'examples', '--fail-on', 'never'], { stdio: 'inherit' });
}
