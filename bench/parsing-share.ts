// Prints the milliseconds that a fresh process takes to `parse` or to `lint` the corpus.
import { lint } from '../rubric/lint';
import { masked } from '../rubric/markdown/masking';
import { syntaxTree } from '../rubric/markdown/syntax-tree';
import { findSkills } from '../workspace/skills';
import { snapshotOf } from '../workspace/snapshot';
import { corpus } from './measure';

const skills = findSkills([corpus]).files.map((file) => snapshotOf(file));
const start = performance.now();
for (const skill of skills) {
  if (process.argv[2] === 'parse') syntaxTree(masked(skill.text));
  else lint(skill);
}
console.log(performance.now() - start);
