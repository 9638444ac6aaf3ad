import { dirname } from 'node:path';
import { globSync } from 'tinyglobby';
import { expect, it } from 'vitest';
import { readText } from '../workspace/files/text-file';

const sources = globSync(JSON.parse(readText('tsconfig.json')).include.map((folder) => `${folder}/**/*.ts`));

it('keeps every source folder to 20 files', () => {
  const counts = new Map<string, number>();
  for (const folder of sources.map(dirname)) counts.set(folder, (counts.get(folder) ?? 0) + 1);
  expect(counts.has('evaluation/engine')).toBe(true);
  expect([...counts].filter(([, count]) => count > 20)).toEqual([]);
});
