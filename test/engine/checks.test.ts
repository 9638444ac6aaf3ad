import { spawnSync } from 'node:child_process';
import { mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, it } from 'vitest';
import { exportHarbor } from '../../evaluation/harbor/export';
import { folderWith, writeFiles } from '../support/folder';
import { codes, contextOf, project } from './run-context';

const ANSWER = 'Café: 12 invoices\r\ntotal 1,204.50\n';
const MADE = { 'out/summary.json': '{"n":12}', 'verify.sh': 'exit 0' };
const KEPT = {
  'evals/verify.sh': 'grep -q 13 out/summary.json',
  'evals/good one.sh': 'cmp out/summary.json "$(dirname "$0")/summary.json"',
  'evals/summary.json': '{"n":12}',
  'evals/expected/summary.json': '{"n":12}',
  'scripts/lint.sh': 'test -s "$1"',
};
const command = (run: string) => ({ type: 'command', run });

const ROWS = [
  [{ type: 'contains', value: '1,204.50' }, true],
  [{ type: 'contains', value: 'TOTAL' }, false],
  [{ type: 'contains', value: 'TOTAL', ignoreCase: true }, true],
  [{ type: 'contains', value: 'Cafe\u0301' }, true],
  [{ type: 'contains', value: 'invoices\ntotal' }, true],
  [{ type: 'not-contains', value: 'NaN' }, true],
  [{ type: 'not-contains', value: 'total' }, false],
  [{ type: 'regex', value: '\\d+ invoices' }, true],
  [{ type: 'regex', value: '50$' }, true],
  [{ type: 'regex', value: '^total' }, false],
  [{ type: 'regex', value: '^TOTAL', flags: 'img' }, true],
  [{ type: 'not-regex', value: '\\d' }, false],
  [{ type: 'file-exists', path: 'out/summary.json' }, true],
  [{ type: 'file-exists', path: 'summary.json' }, false],
  [{ type: 'file-not-exists', path: 'out' }, false],
  [{ type: 'file-contains', path: 'out/summary.json', value: '"N"', ignoreCase: true }, true],
  [{ type: 'file-not-contains', path: 'out/summary.json', value: '13' }, true],
  [{ type: 'file-not-contains', path: 'absent.json', value: '13' }, false],
  [{ type: 'file-regex', path: 'out/summary.json', value: ':\\d+}$' }, true],
  [{ type: 'file-not-regex', path: 'out/summary.json', value: '\\d' }, false],
  [command('grep -q invoices'), true],
  [command('test -d out && exit 3'), false],
  [command('sh verify.sh'), false],
  [command('sh "good one.sh"'), true],
  [command('sh scripts/lint.sh out/summary.json'), true],
  [command('cmp out/summary.json evals/summary.json'), true],
  [command('diff -r out evals/expected'), true],
  [command('PATH=./bin:$PATH never-written'), false],
  [command('cat summary.json'), false],
  [command('./never-written.sh'), false],
  [command('bash never-written.sh'), false],
  [command('cd never-made; ./never-written.sh'), false],
] as const;

const caseWith = (...checks: object[]) => [{ id: 1, prompt: 'Total May.', checks }];
const once = { runsPerCase: 1 };
const passes = (grades) => grades.map(({ passed }, index) => [ROWS[index][0], passed]);

describe('checks', () => {
  it('grade the answer and the folder, with scripts that the agent can neither read nor replace', async () => {
    const agent = ({ folder }) => {
      writeFiles(folder, MADE);
      return ANSWER;
    };
    const { runs } = await project(caseWith(...ROWS.map(([check]) => check)), KEPT).run(contextOf(agent), once);
    expect(passes(runs[0].grades)).toEqual(ROWS);
  });

  it("give the same grades in Harbor's verifier", async () => {
    const skill = project(caseWith(...ROWS.map(([check]) => check)), KEPT);
    const { folder, tasks } = await exportHarbor(
      { ...skill.design(), image: 'node', timeoutSeconds: 60 },
      folderWith(),
    );
    const steps = [
      { source: 'agent', message: ANSWER },
      { source: 'system', message: 'Done.' },
    ];
    const logs = folderWith({ 'agent/trajectory.json': JSON.stringify({ steps }) });
    mkdirSync(join(logs, 'verifier'));
    spawnSync(process.execPath, [join(folder, tasks[0], 'tests/verify.mjs'), folderWith(MADE), logs]);
    expect(passes(JSON.parse(readFileSync(join(logs, 'verifier/grades.json'), 'utf8')).grades)).toEqual(ROWS);
    expect(readFileSync(join(logs, 'verifier/reward.txt'), 'utf8')).toBe('0\n');
  });

  it("run the agent's version of a script that it was given to fix", async () => {
    const evals = [{ ...caseWith(command('sh fix.sh'))[0], files: ['evals/files/fix.sh'] }];
    const agent = ({ folder, skillFolder }) => {
      if (skillFolder) writeFileSync(join(folder, 'fix.sh'), 'exit 0');
      return '';
    };
    const { runs } = await project(evals, { 'evals/files/fix.sh': 'exit 1' }).run(contextOf(agent), once);
    expect(runs.map(({ outcome }) => outcome)).toEqual(['passed', 'failed']);
  });

  it("do not find the answer in the arm's own copy of the skill", async () => {
    const agent = ({ folder, skillFolder }) => {
      if (skillFolder) writeFiles(folder, { '.claude/skills/invoices/SKILL.md': 'ZX-9' });
      return '';
    };
    const { runs } = await project(caseWith(command('grep -rq ZX-9 .'))).run(contextOf(agent), once);
    expect(runs).toMatchObject([{ outcome: 'failed', files: [] }, { outcome: 'failed' }]);
  });

  it('leave no part of a key in what is stored', async () => {
    const key = `sk-${'k3y'.repeat(16)}`;
    const agent = ({ folder }) => {
      writeFileSync(join(folder, 'out.txt'), key);
      return `${key} is for May, and so is ${key}`;
    };
    const { runs } = await project(caseWith({ type: 'contains', value: 'May' }, command('cat'))).run(
      contextOf(agent),
      once,
    );
    expect(runs[0].outcome).toBe('passed');
    expect(JSON.stringify(runs)).not.toContain('k3y');
  });

  it.each([
    ['no-such-linter out', '"no-such-linter"'],
    ['cat | LANG=C no-such-linter', '"no-such-linter"'],
    ['sh evals/verfy.sh', 'evals/verfy.sh, which is not in this skill'],
    ['./verify.sh', 'verify.sh, which is not executable'],
  ])('name what %s lacks before any run is made', async (line, cause) => {
    const context = contextOf();
    await expect(project(caseWith(command(line)), KEPT).run(context)).rejects.toThrow(cause);
    expect(context.requests).toEqual([]);
  });

  it.runIf(process.platform === 'linux')('fail no run where the machine cannot start them', async () => {
    const tooLong = command(`true ${'x'.repeat(200_000)}`);
    const { runs } = await project(caseWith(tooLong)).run(contextOf(), once);
    expect(runs.map(({ outcome }) => outcome)).toEqual(['errored', 'errored']);
  });

  it('take over no run that was graded against an older file in a folder that they name', async () => {
    const skill = project(caseWith(command('diff -r out evals/expected')), KEPT);
    const reused = async () => (await skill.run(contextOf(), { runsPerCase: 2 })).result.arms.without.reused;
    await reused();
    writeFiles(skill.folder, { 'evals/expected/.cache/seen': '' });
    expect(await reused()).toBe(1);
    writeFiles(skill.folder, { 'evals/expected/summary.json': '{"n":13}' });
    expect(await reused()).toBe(0);
  });

  it.each([['^(a+)+$', 'errored', ['too-many-errors', 'errors']]])(
    'are not hung by %s',
    async (value, outcome, warnings) => {
      const context = contextOf(({ skillFolder }) => (skillFolder ? `${'a'.repeat(60)}!` : ''));
      const { runs, result } = await project(caseWith({ type: 'regex', value })).run(context, once);
      expect([runs[0].outcome, codes(result.warnings)]).toEqual([outcome, warnings]);
    },
  );
});
