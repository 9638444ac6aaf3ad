import { readFileSync } from 'node:fs';
import { remark } from 'remark';
import { parseArgsStringToArgv } from 'string-argv';
import { expect, test } from 'vitest';
import { skillgauge } from '../support/cli';
import { folderWith, writeFiles } from '../support/folder';

test('the tutorial leads from an empty folder to a verdict', async () => {
  const cwd = folderWith();
  const blocks = remark()
    .parse(readFileSync('docs/tutorial.md'))
    .children.filter((node) => node.type === 'code');
  let printed = '';
  for (const { lang, meta, value } of blocks) {
    if (meta) writeFiles(cwd, { [meta.replace('file=', '')]: `${value}\n` });
    else if (lang === 'text') for (const line of value.split('\n')) expect(printed).toContain(line);
    else {
      for (const line of value.split('\n')) {
        const { exitCode, stdout, stderr } = await skillgauge(parseArgsStringToArgv(line).slice(1), { cwd });
        expect(exitCode, stderr).toBeLessThan(2);
        printed = stdout;
      }
    }
  }
  expect(printed).toMatch(/parcel-rates.*\bverified/);
});
