// What each exception of a rule does: the rule's precision and recall on the corpus's labels with that one switched off,
// and how many findings it changes, in how many repositories. One that acts in a single repository was written for it.
//   npm run exceptions -- [--corpus CORPUS] [--rule RULE] [FOLDER_OF_REPOSITORIES…]
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { parseArgs } from 'node:util';
import { globSync } from 'tinyglobby';
import type { Exception } from '../../rubric/exceptions';
import { positionsIn } from '../../rubric/lines';
import { lint } from '../../rubric/lint';
import type { Rule } from '../../rubric/rule';
import { rules } from '../../rubric/rules/registry';
import type { SkillSnapshot } from '../../rubric/snapshot';
import { snapshotOf } from '../../workspace/snapshot';
import { labelledRows, reports, share } from './labels.mjs';

interface Skill {
  /** From the folder of repositories, so that it starts with its repository's name. */
  file: string;
  snapshot: SkillSnapshot;
}
type Findings = Map<string, { line: number; endLine: number }[]>;

const { values, positionals } = parseArgs({
  options: { corpus: { type: 'string', default: '../shared/corpus' }, rule: { type: 'string' } },
  allowPositionals: true,
});

function skillsIn(folder: string): Skill[] {
  return globSync('**/SKILL.md', { cwd: folder, dot: true, followSymbolicLinks: false }).map((file) => {
    const path = join(folder, file);
    return { file, snapshot: snapshotOf(path, readFileSync(path, 'utf8')) };
  });
}

function findingsOf(rule: Rule, skills: Skill[]): Findings {
  const levels = Object.fromEntries(rules.filter((other) => other !== rule).map(({ id }) => [id, 'off' as const]));
  return new Map(
    skills.map(({ file, snapshot }) => {
      const at = positionsIn(snapshot.text);
      const { findings } = lint(snapshot, { rules: levels });
      return [file, findings.map(({ start, end }) => ({ line: at(start).line, endLine: at(end).line }))];
    }),
  );
}

function accuracy(rule: Rule, findings: Findings): { precision: string; recall: string } {
  type Row = { file: string; expected: boolean };
  const rows: Row[] = labelledRows(values.corpus, rule.id);
  const isReported = (row: Row): boolean => findings.get(row.file)?.some((found) => reports(found, row)) ?? false;
  const isExpected = ({ expected }: Row): boolean => expected;
  return { precision: share(rows.filter(isReported), isExpected), recall: share(rows.filter(isExpected), isReported) };
}

/** Lints every skill once, and notes where each exception applied, since only those skills need linting again. */
function baseline(rule: Rule, skills: Skill[]): { findings: Findings; applied: Map<Exception<never>, Set<Skill>> } {
  const applied = new Map(rule.exceptions?.map((exception) => [exception, new Set<Skill>()]));
  let current: Skill | undefined;
  for (const [exception, where] of applied) {
    const { test } = exception;
    exception.test = (subject) => {
      const applies = test(subject);
      if (applies && current) where.add(current);
      return applies;
    };
  }
  const findings = skills.flatMap((skill) => {
    current = skill;
    return [...findingsOf(rule, [skill])];
  });
  current = undefined;
  return { findings: new Map(findings), applied };
}

const skills = [join(values.corpus, 'skills'), ...positionals].flatMap(skillsIn);
for (const rule of rules.filter(({ id, exceptions }) => exceptions && id === (values.rule ?? id))) {
  const { findings, applied } = baseline(rule, skills);
  const table: Record<string, object> = { 'with all': accuracy(rule, findings) };
  for (const [exception, where] of applied) {
    const { test } = exception;
    exception.test = () => false;
    const without = findingsOf(rule, [...where]);
    exception.test = test;
    const changed = [...without].flatMap(([file, { length }]) =>
      Array(Math.abs(length - (findings.get(file)?.length ?? 0))).fill(file.split('/')[0]),
    );
    table[`without: ${exception.name}`] = {
      ...accuracy(rule, new Map([...findings, ...without])),
      findings: changed.length,
      repositories: new Set(changed).size,
    };
  }
  console.log(rule.id);
  console.table(table);
}
