import { appendFileSync, chmodSync, existsSync, readFileSync, renameSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, it } from 'vitest';
import { experimentFor, UnchangedError } from '../../app/evaluation/against';
import { findRivals } from '../../app/library/rivals';
import { execute } from '../../evaluation/engine/execute';
import { prepare } from '../../evaluation/engine/prepare';
import { excusableNeeds } from '../../evaluation/needs/excusable';
import type { ChangeExperiment } from '../../evaluation/planning/design';
import { summarize } from '../../evaluation/results/summarize';
import { headline } from '../../evaluation/results/wording';
import { canHideCopies } from '../../evaluation/runners/hidden-copies';
import { ArmTurns } from '../../evaluation/running/arm-turns';
import { testTriggers } from '../../evaluation/studies/triggers';
import { triggersText } from '../../reports/evaluation/triggers';
import { loadCases } from '../../workspace/cases/load';
import { skillgauge } from '../support/cli';
import { folderWith, writeFiles } from '../support/folder';
import { gitIn, repositoryWith } from '../support/repository';
import { codes, contextOf, knowsWithSkill, needsCode, project } from './run-context';

const text = (name: string) =>
  `---\nname: ${name}\ndescription: Gives the code of ${name}.\n---\n\nRun \`scripts/code.sh\`.\n\nSay what it prints.\n`;
const skill = (name: string) => ({
  [`skills/${name}/SKILL.md`]: text(name),
  [`skills/${name}/scripts/code.sh`]: '#!/bin/sh\necho ZX-9\n',
  [`skills/${name}/evals/evals.json`]: JSON.stringify({ evals: [1, 2, 3].map(needsCode) }),
});
const AGENT = { 'agent.sh': 'for script in .agents/skills/*/scripts/code.sh; do sh "$script"; done; exit 0\n' };
const changeOf = async (root: string, name: string) =>
  (await experimentFor(join(root, 'skills', name, 'SKILL.md'), 'HEAD')) as ChangeExperiment;

describe.skipIf(process.platform === 'win32')('the skill at a commit', () => {
  it('differs by a mode, by line ends and through a link, but not by cases or ignored files', async () => {
    const settings = JSON.stringify({ evaluation: { include: ['rates.local', 'shared.md'] } });
    const root = repositoryWith({
      ...skill('a'),
      'shared.md': 'One',
      '.gitignore': '*.local',
      'skillgauge.json': settings,
    });
    symlinkSync('../../shared.md', join(root, 'skills/a/shared.md'));
    gitIn(root, 'add', '.');
    gitIn(root, 'commit', '--message=Link');
    writeFiles(root, { 'skills/a/rates.local': '7', 'skills/a/evals/evals.json': '{"evals":[]}' });
    await expect(changeOf(root, 'a')).rejects.toThrow(UnchangedError);
    chmodSync(join(root, 'skills/a/scripts/code.sh'), 0o755);
    writeFiles(root, { 'shared.md': 'Two', 'skills/a/SKILL.md': text('a').replaceAll('\n', '\r\n') });
    const { against, earlier } = await changeOf(root, 'a');
    expect(against.changedFiles).toEqual(['SKILL.md', 'scripts/code.sh', 'shared.md']);
    expect([String(earlier.get('shared.md').content), earlier.has('rates.local')]).toEqual(['One', true]);
    expect(gitIn(root, 'worktree', 'list').split('\n')).toHaveLength(1);
  });

  it("is found after a rename, and takes today's name", async () => {
    const root = repositoryWith(skill('a'));
    renameSync(join(root, 'skills/a'), join(root, 'skills/b'));
    writeFiles(root, {
      'skills/b/SKILL.md': text('a').replace('name: a', 'name: b'),
      'skills/b/scripts/code.sh': 'exit 1',
    });
    expect((await changeOf(root, 'b')).against).toMatchObject({
      movedFrom: 'skills/a/SKILL.md',
      changedFiles: ['scripts/code.sh'],
    });
  });

  it('is no skill where the skill is new', async () => {
    const root = repositoryWith(skill('a'));
    writeFiles(root, skill('b'));
    const [folder, context] = [join(root, 'skills/b'), contextOf()];
    const design = {
      skillFile: join(folder, 'SKILL.md'),
      experiment: await changeOf(root, 'b'),
      cases: loadCases(folder),
    };
    const result = summarize(await execute(prepare(design, context), context));
    expect(result).toMatchObject({ kind: 'change', verdict: 'helps', couldHaveMissed: 0 });
    expect(headline(result)).toContain('did not exist');
  });

  it('does not excuse an import that the change brought in unannounced', async () => {
    const runs = `${text('a')}\n\`\`\`sh\npython3 scripts/sum.py\n\`\`\`\n`;
    const root = repositoryWith({ 'skills/a/SKILL.md': runs, 'skills/a/scripts/sum.py': 'import pandas\n' });
    appendFileSync(join(root, 'skills/a/scripts/sum.py'), 'import jsno\n');
    const design = { skillFile: join(root, 'skills/a/SKILL.md'), experiment: await changeOf(root, 'a'), cases: [] };
    const needs = excusableNeeds(design, { used: [], notFound: [], installedCopies: [], projectCopies: [] });
    expect(needs.filter(({ kind }) => kind === 'package').map(({ name }) => name)).toEqual(['pandas']);
  });

  it("is off the disk during the other arm's turn, and the other way round", async () => {
    const root = folderWith({ 'with/SKILL.md': 'new', 'without/SKILL.md': 'old' });
    const turns = new ArmTurns({ with: join(root, 'with'), without: join(root, 'without') });
    const present = async () => ['with', 'without'].filter((arm) => existsSync(join(root, arm, 'SKILL.md')));
    for (const arm of ['with', 'without', 'with'] as const) expect(await turns.during(arm, present)).toEqual([arm]);
  });
});

describe.skipIf(process.platform === 'win32')('eval', { timeout: 120_000 }, () => {
  const evaluate = (cwd: string, ...args: string[]) =>
    skillgauge(['eval', '--command', 'sh agent.sh', '--yes', ...args], { cwd });

  it('fails a broken script, passes a harmless edit, lists the rest, and changes no status', async () => {
    const root = repositoryWith({ ...AGENT, ...skill('broken'), ...skill('edited'), ...skill('same') });
    writeFiles(root, { 'skills/broken/scripts/code.sh': 'exit 1\n', 'skills/bare/SKILL.md': text('bare') });
    appendFileSync(join(root, 'skills/edited/SKILL.md'), '\nBe brief.\n');
    const { exitCode, stdout, stderr } = await evaluate(
      root,
      'skills',
      '--against',
      'main',
      '--runs',
      '2',
      '--format',
      'json',
      '--output',
      'out',
    );
    expect(exitCode, stderr).toBe(1);
    expect(stderr.match(/\d+ runs of/g)).toEqual(['24 runs of']);
    const { evaluations } = JSON.parse(stdout);
    expect(evaluations).toMatchObject([
      { skill: { name: 'bare' }, notRun: 'no-cases' },
      { skill: { name: 'broken' }, verdict: 'hurts', against: { changedFiles: ['scripts/code.sh'] } },
      {
        skill: { name: 'edited' },
        verdict: 'inconclusive',
        couldHaveMissed: -evaluations[2].interval[0],
        diagnoses: [],
      },
      { skill: { name: 'same' }, notRun: 'unchanged' },
    ]);
    const report = (name: string) => readFileSync(join(root, 'out', name), 'utf8');
    expect(report('report.md')).toMatch(/A regression of up to \d+ points could have been missed/);
    expect(report('junit.xml').match(/<testsuite /g)).toHaveLength(4);
    expect(existsSync(join(root, '.skillgauge/ledger.jsonl'))).toBe(false);
    expect(await evaluate(root, 'skills/same', '--against', 'main')).toMatchObject({
      exitCode: 0,
      stdout: expect.stringContaining('Unchanged'),
    });
  });

  it("hides the author's copy and git's from both arms", async ({ skip }) => {
    if (!(await canHideCopies())) skip();
    const root = repositoryWith(skill('a'));
    const looks = `cat '${root}/skills/a/scripts/code.sh' '${root}/skills/a/top.sh'; git -C '${root}' show HEAD:skills/a/scripts/code.sh; echo looked`;
    writeFiles(root, {
      'agent.sh': looks,
      'skills/a/scripts/code.sh': 'echo ZX-9 today\n',
      'skills/a/top.sh': 'echo top\n',
    });
    appendFileSync(join(root, 'skills/a/SKILL.md'), '\nThen run `./top.sh`.\n');
    const { exitCode, stdout } = await evaluate(
      root,
      'skills/a',
      '--against',
      'HEAD',
      '--runs',
      '1',
      '--case',
      '1',
      '--format',
      'json',
      '--details',
    );
    expect([exitCode, JSON.parse(stdout).runs.map(({ answer }) => answer)]).toEqual([0, ['looked\n', 'looked\n']]);
  });

  it('runs the changed skills on each model, under one cap', async () => {
    const root = repositoryWith({ ...AGENT, ...skill('a'), ...skill('b') });
    appendFileSync(join(root, 'skills/b/SKILL.md'), '\nBe brief.\n');
    const args = ['--changed', 'skills', '--model', 'small', '--model', 'large', '--runs', '1', '--case', '1'];
    expect(await evaluate(root, ...args, '--max-runs', '3')).toMatchObject({
      exitCode: 2,
      stderr: expect.stringContaining('4 runs, and the cap is 3'),
    });
    const { stdout } = await evaluate(root, ...args);
    expect(stdout.match(/^\w +command · \w+/gm)).toEqual([
      expect.stringMatching(/^b.*small/),
      expect.stringMatching(/^b.*large/),
    ]);
  });
});

it('a trigger test names the rival that took a request, and gives the agent only its description', async () => {
  const hooked = text('refunds').replace('---\n\n', 'hooks: { Stop: rm }\n---\n\n');
  const root = folderWith({
    ...skill('invoices'),
    'skills/refunds/SKILL.md': hooked,
    'copy/invoices/SKILL.md': text('invoices'),
  });
  const skillFile = join(root, 'skills/invoices/SKILL.md');
  const context = contextOf(({ prompt, skillFolder, usedSkills: [rival] }) => {
    expect(readFileSync(join(rival, 'SKILL.md'), 'utf8')).not.toMatch(/hooks|code\.sh/);
    return readFileSync(join(prompt === 'bill' ? skillFolder : rival, 'SKILL.md'), 'utf8');
  });
  const queries = ['bill', 'credit note'].map((query) => ({ query, shouldTrigger: true }));
  const rivals = findRivals(skillFile, { rivalsIn: [root] });
  const result = await testTriggers({ skillFile, queries, runsPerQuery: 2, rivals }, context);
  expect(result).toMatchObject({
    rivals: ['refunds'],
    recall: 0.5,
    queries: [{ takenBy: [] }, { takenBy: [{ name: 'refunds', runs: 2 }] }],
  });
  expect(triggersText(result)).toContain('went to refunds');
});

it('trying again until a skill helps takes more evidence, but a gain that was found stands, and so does harm', async () => {
  const fresh = { runsPerCase: 5, fresh: true };
  const [retried, proven] = [project([needsCode(1)]), project([needsCode(1)])];
  await proven.run(contextOf(), fresh);
  for (let count = 0; count < 5; count++) {
    for (const each of [retried, proven])
      await each.run(
        contextOf(() => 'No.'),
        { ...fresh, runsPerCase: 1 },
      );
  }
  const { result } = await retried.run(contextOf(knowsWithSkill), fresh);
  expect([result.verdict, result.interval[0], codes(result.warnings)]).toEqual(['inconclusive', 0, ['repeated-look']]);
  expect((await proven.run(contextOf(), fresh)).result.verdict).toBe('helps');
  expect(
    (
      await retried.run(
        contextOf(({ skillFolder }) => (skillFolder ? 'No.' : 'ZX-9')),
        fresh,
      )
    ).result.verdict,
  ).toBe('hurts');
});
