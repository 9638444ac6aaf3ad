import { existsSync } from 'node:fs';
import { resolve } from 'node:path';

export const corpus = resolve('../shared/corpus');
export const hasCorpus = existsSync(corpus);

if (!hasCorpus) console.warn('../shared/corpus is absent, so the tests on real skills are skipped.');
