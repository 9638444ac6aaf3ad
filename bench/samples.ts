import { chmodSync, cpSync, readFileSync, statSync, writeFileSync } from 'node:fs';
import { basename, dirname, join, resolve } from 'node:path';
import { globSync } from 'tinyglobby';
import { readFrontmatter } from '../rubric/frontmatter/frontmatter';
import { findSkills } from '../workspace/skills';
import { quantile, scratch } from './measure';

export const corpus = resolve(process.env.SKILLGAUGE_CORPUS ?? '../shared/corpus/skills');

/** Skills of ours with a script in shell, JavaScript and Python. */
const SCRIPTED_EXAMPLES = ['examples/draft-release', 'examples/publish-docs', 'test/cases/clean-en'];
const COPIES_OF_EXAMPLES = 30;

/** The corpus's skill of the median size, and the one nearest to 28 KB. */
export function sampleSkills(): { median: string; large: string } {
  const sized = findSkills([corpus]).files.map((file) => ({ file, size: statSync(file).size }));
  const nearest = (bytes: number): string =>
    sized.reduce((best, each) => (Math.abs(each.size - bytes) < Math.abs(best.size - bytes) ? each : best)).file;
  const sizes = sized.map(({ size }) => size);
  return { median: nearest(quantile(sizes, 0.5)), large: nearest(28 * 1024) };
}

/** A copy keeps its mode, and the corpus may be read-only. */
export function rewrite(file: string, change: (text: string) => string): void {
  chmodSync(file, 0o644);
  writeFileSync(file, change(readFileSync(file, 'utf8')));
}

/** A copy of a skill with its body ten times. The tenths differ in a letter or character, so that caches cannot share them. */
export function withTenfoldBody(file: string): string {
  const copy = join(scratch(), basename(dirname(file)), basename(file));
  cpSync(dirname(file), dirname(copy), { recursive: true });
  rewrite(copy, (text) => {
    const body = text.slice(readFrontmatter(text).bodyStart);
    const variant = (_: unknown, index: number): string =>
      body.replace(/(?<= )(?:the|an?)(?= )|的/g, (word) =>
        word === '的' ? '一二三四五六七八九'.charAt(index) : word.slice(0, -1) + 'bcdfgjklm'.charAt(index),
      );
    return text + Array.from({ length: 9 }, variant).join('');
  });
  return copy;
}

/** The corpus's scripts are empty. This is the tree that `SKILLGAUGE_SCRIPTED` names, or else copies of our examples. */
export function scriptedTree(): string {
  if (process.env.SKILLGAUGE_SCRIPTED) return resolve(process.env.SKILLGAUGE_SCRIPTED);
  const tree = scratch();
  for (let copy = 0; copy < COPIES_OF_EXAMPLES; copy++) {
    for (const skill of SCRIPTED_EXAMPLES)
      cpSync(skill, join(tree, String(copy), basename(skill)), { recursive: true });
  }
  return tree;
}

/** The size of a skill's scripts. */
export function scriptBytes(file: string): number {
  const scripts = globSync('**/*.{py,sh,js,mjs,ts}', { cwd: dirname(file), absolute: true });
  return scripts.reduce((sum, script) => sum + statSync(script).size, 0);
}

export function kilobytes(bytes: number): string {
  return `${Math.round(bytes / 1024).toLocaleString('en')} KB`;
}
