import { chmodSync, existsSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { lintOne } from '../../app/linting/lint-one';
import { header } from '../server/support';
import { skillgauge } from '../support/cli';
import { folderWith } from '../support/folder';
import { gitIn, repositoryWith } from '../support/repository';

test("a script's mode is the one in git's index, and the cache follows it and the script", async () => {
  const root = repositoryWith({
    'demo/SKILL.md': `${header()}Run \`./pack.sh --zip\`.\n`,
    'demo/pack.sh': 'test "$1" = --zip\n',
  });
  gitIn(root, 'config', 'core.fsmonitor', 'echo > monitor-ran');
  const rules = async () => {
    const { report } = await lintOne({ file: join(root, 'demo/SKILL.md'), options: {}, cache: true });
    return report.findings.map(({ rule }) => rule).filter((rule) => rule.startsWith('script-'));
  };
  chmodSync(join(root, 'demo/pack.sh'), 0o755);
  expect(await rules()).toEqual(['script-cannot-run']);
  expect(existsSync(join(root, 'monitor-ran'))).toBe(false);
  gitIn(root, '-c', 'core.fsmonitor=false', 'add', '--chmod=+x', 'demo/pack.sh');
  expect(await rules()).toEqual([]);
  writeFileSync(join(root, 'demo/pack.sh'), 'test "$1" = --tar\n');
  expect(await rules()).toEqual(['script-mismatch']);
});

test('each format shows a fault that lies in another file', async () => {
  const cwd = folderWith({
    'demo/SKILL.md': `${header()}Read forms.md.\n`,
    'demo/forms.md': '# Forms\n\nRun `python total.py --tar`.\n',
    'demo/total.py': 'import sys\nprint("--zip" in sys.argv)\n',
  });
  const output = async (format) => (await skillgauge(['lint', '--format', format], { cwd })).stdout;
  const finding = JSON.parse(await output('json')).skills[0].findings.find(({ rule }) => rule === 'script-mismatch');
  expect(finding).toMatchObject({
    line: 5,
    related: [
      { path: 'demo/forms.md', line: 3, column: 22 },
      { path: 'demo/total.py', line: 2 },
    ],
  });
  expect(await output('text')).toMatch(/script-mismatch\n +demo\/forms\.md:3:22\n/);
  expect(await output('github')).toContain('::warning file=demo/forms.md,line=3,');
  const [{ results, tool }] = JSON.parse(await output('sarif')).runs;
  const { locations, relatedLocations } = results.find(({ ruleId }) => ruleId === 'script-mismatch');
  const uris = [...locations, ...relatedLocations].map(({ physicalLocation }) => physicalLocation.artifactLocation.uri);
  expect(uris).toEqual(['demo/forms.md', 'demo/SKILL.md', 'demo/total.py']);
  expect(tool.driver.rules.filter(({ help }) => !help.text)).toEqual([]);
});
