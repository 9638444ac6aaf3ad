import { resolve } from 'node:path';
import { buildSync } from 'esbuild';
import { execaSync } from 'execa';
import { expect, test } from 'vitest';

test.each(['batch', 'typing'])('a pattern that ran before the compiler was tuned for %s still works', (work) => {
  const contents = String.raw`
    import { tuneCompilerFor } from './workspace/linting/compiler-settings';
    const patterns = [/a(\d)/g, /b(\d)/g];
    for (const pattern of patterns) pattern.test('a1 b1');
    tuneCompilerFor('${work}');
    console.log('a1 a2 b3 b4'.replace(patterns[0], '$1').replace(patterns[1], (_, digit) => digit));`;
  const { outputFiles } = buildSync({
    stdin: { contents, resolveDir: resolve() },
    bundle: true,
    platform: 'node',
    write: false,
  });
  const { stdout, stderr, signal } = execaSync(process.execPath, { input: outputFiles[0].text, reject: false });
  expect({ stdout, stderr, signal }).toEqual({ stdout: '1 2 3 4', stderr: '', signal: undefined });
});
