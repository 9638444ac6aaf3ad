import { chmodSync, existsSync, readFileSync, rmSync, statSync, symlinkSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { changeFiles, listAttempts } from '../../app/improvement/attempts';
import { cardOf } from '../../reports/improvement/card';
import { cardText } from '../../reports/improvement/text';
import type { Question } from '../../workspace/conversation';
import { skillgauge } from '../support/cli';
import { folderWith, writeFiles } from '../support/folder';
import { gitIn, repositoryWith } from '../support/repository';
import { answerTo, better, checkoutOf, commitsOn, original, projectFiles, reworded, SKILL, textOn } from './project';
import { playing } from './run-context';

const FOLDER = 'skills/sums';
const SCRIPT = `${FOLDER}/scripts/sum.py`;
const BROKEN =
  'import argparse\np = argparse.ArgumentParser()\np.add_argument("--column", help="the amounts")\nrefunds = 0\n';
const FIXED = BROKEN.replace('refunds = 0', 'refunds = -1');
const read = (root: string, path = SKILL) => readFileSync(join(root, path), 'utf8');
const change = (root: string, direction: 'apply' | 'undo') => changeFiles({ path: root, direction })[0].presence;
const labelsOf = ({ choices }: Question) => choices.map(({ label }) => label);
const ownEdit = (root: string) => ({ candidate: { text: read(root), folder: join(root, FOLDER) }, rounds: 1 });
const scriptAgent = (prompt: string, _skill: string, folder?: string) =>
  folder && read(folder, 'scripts/sum.py').includes('-1') ? answerTo(prompt) : 'No idea.';

test('starts from uncommitted edits, and applies what it kept around later ones, never over them', async () => {
  const root = repositoryWith(projectFiles());
  const [seen, kept] = [original, better].map((text) => `${text}5. Name the currency.\n`);
  writeFiles(root, { [SKILL]: seen });
  const { loop, asked } = await playing(root, { edits: [`<body>${kept}</body>`] }, { rounds: 1 });
  expect(asked('editor')[0]).toContain('Name the currency');
  expect([loop.presence, read(root), textOn(root, loop.branch)]).toEqual(['absent', seen, kept]);
  expect(cardText(loop)).not.toContain('git merge');

  const later = (text: string) => `\uFEFF${text.replace('# Sums', '# All sums').replaceAll('\n', '\r\n')}`;
  writeFiles(root, { [SKILL]: later(seen) });
  const { stdout } = await skillgauge(['attempts', FOLDER, '--apply'], { cwd: root });
  expect([stdout.trim(), read(root)]).toEqual(['sums: The kept changes are in your files.', later(kept)]);
  expect([change(root, 'apply'), read(root)]).toEqual(['present', later(kept)]);
  expect([change(root, 'undo'), read(root)]).toEqual(['absent', later(seen)]);

  const clashing = seen.replace('none out.', 'nothing out.');
  writeFiles(root, { [SKILL]: clashing });
  expect(() => change(root, 'apply')).toThrow('edited the same lines of SKILL.md, so no file was changed');
  expect([listAttempts({ path: root })[0].presence, read(root)]).toEqual(['diverged', clashing]);
  expect(read(root, `.skillgauge/runs/improvements/${loop.id}/after/SKILL.md`)).toBe(kept);
});

test('lets a model fix a script of a skill that was never committed, and stores no ignored file', async () => {
  const root = folderWith({
    ...projectFiles(),
    [SKILL]: `${original}5. Run \`python3 scripts/sum.py --column amount\`.\n`,
    [SCRIPT]: BROKEN,
    [`${FOLDER}/evals/grade.py`]: 'import sys\nsys.exit("the hidden grader")\n',
    [`${FOLDER}/token.txt`]: 'made-up secret',
    '.gitignore': 'token.txt\n',
    'skillgauge.json': JSON.stringify({ evaluation: { include: ['token.txt'] } }),
  });
  chmodSync(join(root, SCRIPT), 0o755);
  gitIn(root, 'init');
  const input = JSON.stringify({ command: 'python3 .agents/skills/sums/scripts/sum.py --column amount' });
  const transcript = [
    { type: 'tool' as const, name: 'bash', input, output: 'error: refunds are not handled', failed: true },
  ];
  const agent = (prompt: string, skill: string, folder?: string) =>
    folder && existsSync(join(folder, 'token.txt')) ? scriptAgent(prompt, skill, folder) : 'No idea.';
  const edits = [`<file path="scripts/sum.py">\n${FIXED}</file>`];
  const { loop, asked, said } = await playing(root, { agent, edits, transcript }, { rounds: 1 });

  expect(said.join()).toContain("may change the skill's scripts");
  for (const prompt of [asked('teacher')[0], asked('editor')[0]]) {
    expect(prompt).toContain('Flags: --column (the amounts)');
    expect(prompt).toMatch(/FAILED STEP.*refunds are not handled/s);
    expect(prompt).not.toMatch(/hidden grader|made-up secret/);
  }
  expect(cardOf(loop).rounds).toMatchObject([{ ruling: 'verified', decision: 'kept', files: ['scripts/sum.py'] }]);
  expect([loop.after?.effect?.points, loop.regression?.evidence?.verdict]).toEqual([23, 'helps']);
  expect(gitIn(root, 'ls-tree', '-r', '--name-only', loop.branch).split('\n')).toEqual([SKILL, SCRIPT]);
  expect(JSON.stringify(loop)).not.toContain('made-up secret');
  expect(read(root, SCRIPT)).toBe(BROKEN);
  change(root, 'apply');
  expect([read(root, SCRIPT), statSync(join(root, SCRIPT)).mode & 0o777]).toEqual([FIXED, 0o755]);
  await expect(playing(root, {}, ownEdit(root))).rejects.toThrow('no earlier version');
});

test('lets a model add a script, but no file that is hidden, ignored, outside the skill or in the place of another', async () => {
  const root = repositoryWith({
    ...projectFiles(),
    [SKILL]: `${original}5. Run \`sh scripts/local.sh\`.\n`,
    [`${FOLDER}/assets/Rates.csv`]: 'a,b\n',
    '.gitignore': 'local.*\n',
    'skillgauge.json': JSON.stringify({ evaluation: { include: ['scripts/local.sh'] } }),
  });
  writeFiles(root, { [`${FOLDER}/scripts/local.sh`]: 'echo made-up secret\n' });
  const barred = [
    '../a.md',
    'evals/a.md',
    'assets/evals.json',
    'assets/rates.csv',
    'scripts/local.sh',
    'assets/local.md',
  ];
  const script = '#!/bin/sh\necho -1\n';
  const reply = [
    `<body>${read(root)}6. Run \`sh scripts/refunds.sh\`.</body>`,
    `<file path="scripts/refunds.sh">\n${script}</file>`,
    ...barred.map((path) => `<file path="${path}">Other.</file>`),
  ];
  const agent = (prompt: string, _skill: string, folder?: string) =>
    folder && existsSync(join(folder, 'scripts/refunds.sh')) ? answerTo(prompt) : 'No idea.';
  const { loop, asked } = await playing(root, { agent, edits: [reply.join('\n')] }, { rounds: 1 });
  expect(asked('editor')[0]).not.toContain('made-up secret');
  expect(cardOf(loop).rounds).toMatchObject([{ decision: 'kept', files: ['scripts/refunds.sh'] }]);
  const added = `${FOLDER}/scripts/refunds.sh`;
  expect(gitIn(root, 'ls-tree', loop.branch, added)).toMatch(/^100755/);
  expect([change(root, 'apply'), read(root, added)]).toEqual(['present', script]);
  expect([change(root, 'undo'), existsSync(join(root, added))]).toEqual(['absent', false]);
});

test("tests the author's whole folder, says that a worse edit is still there, and undoes and restores it", async () => {
  const [added, deleted] = [`${FOLDER}/logo.bin`, `${FOLDER}/old.md`];
  const root = repositoryWith({ ...projectFiles(2), [SCRIPT]: FIXED, [deleted]: 'Old.\n' });
  writeFiles(root, { [SCRIPT]: BROKEN, [added]: Buffer.from([0, 255, 1]) });
  rmSync(join(root, deleted));
  const state = () => [read(root, SCRIPT), existsSync(join(root, added)), existsSync(join(root, deleted))];

  const { loop, questions } = await playing(root, { agent: scriptAgent, answers: ['yes', 'revert'] }, ownEdit(root));
  expect(labelsOf(questions[1])).toEqual(['Undo My Edit', 'Edit', 'Decide Later']);
  expect(cardText(loop)).toMatch(/Your edit: worse\..*logo.bin, old.md, scripts\/sum.py.*The edit is in your files/s);
  expect(cardText(loop)).not.toContain('reverted');
  expect(state()).toEqual([BROKEN, true, false]);

  const again = await playing(root, { agent: scriptAgent, answers: ['undo'] }, ownEdit(root));
  expect([again.runs, again.loop.presence, state()]).toEqual([[], 'absent', [FIXED, false, true]]);
  change(root, 'apply');
  expect([state(), [...readFileSync(join(root, added))]]).toEqual([
    [BROKEN, true, false],
    [0, 255, 1],
  ]);
});

test('tests a script as it is edited at the checkpoint, and writes through no link to the checkout', async () => {
  const root = repositoryWith({ ...projectFiles(2), [SCRIPT]: BROKEN });
  symlinkSync(join(root, SCRIPT), join(root, FOLDER, 'sum.py'));
  gitIn(root, 'add', '.');
  gitIn(root, 'commit', '--message=Link');
  const candidate = folderWith({ 'SKILL.md': original, 'scripts/sum.py': `${BROKEN}pass\n`, 'sum.py': 'pass\n' });
  const before = checkoutOf(root);
  const fix = ({ exhibit }: Question) => {
    if (exhibit?.kind === 'diff') writeFileSync(exhibit.after, read('', exhibit.after).replace('= 0', '= -1'));
    return 'edit';
  };
  const script = { agent: scriptAgent, answers: ['yes', fix, 'test', 'keep'] };
  const { loop } = await playing(root, script, { candidate: { text: original, folder: candidate } });
  expect(loop.attempts.map(({ ruling }) => ruling)).toEqual(['no-gain', 'verified']);
  expect(gitIn(root, 'show', `${loop.branch}:${SCRIPT}`)).toBe(`${FIXED}pass`);
  expect(checkoutOf(root)).toEqual(before);
});

test("keeps a harmless edit on the author's word alone, and never a model's", async () => {
  const root = repositoryWith(projectFiles(2));
  writeFiles(root, { [SKILL]: reworded });
  const unattended = await playing(root, {}, ownEdit(root));
  expect(cardOf(unattended.loop).rounds).toMatchObject([
    { decision: 'reverted', ruling: 'no-gain', reason: expect.stringMatching(/^No measurable change/) },
  ]);
  const { loop } = await playing(root, { answers: ['keep'] }, ownEdit(root));
  expect(cardText(loop)).toContain('Kept your edit: no measurable change.');
  expect(commitsOn(root, loop.branch)).toBe(1);

  const script = { edits: [`<body>${original}</body>`], answers: ['all', 'yes', 'start', 'stop'] };
  expect(labelsOf((await playing(root, script)).questions[3])).toEqual(['Revert', 'Edit', 'Stop']);
});

test('shows the line of a leak, and runs it once the author says that it belongs and agrees to the cost', async () => {
  const root = repositoryWith(projectFiles(2));
  writeFiles(root, { [SKILL]: `${better}\nThe fee is 7000.25.\nThe cap is 7001.25.\n` });
  const { loop, questions } = await playing(root, { answers: ['allow', 'allow', 'test', 'keep'] }, ownEdit(root));
  expect(questions[0].message).toContain('Line 15 of SKILL.md: "The fee is 7000.25."');
  expect(questions[1].message).toContain('Line 16 of SKILL.md: "The cap is 7001.25."');
  expect(questions[2].detail).toContain('16 runs');
  expect(loop.attempts.map(({ ruling }) => ruling)).toEqual(['refused', 'refused', 'verified']);
  expect(cardText(loop)).toMatch(/Line 15 of SKILL.md shares text with case January.*The edit is in your files/s);
});

test("takes from a copied folder only what belongs to the skill, and undoes none of the author's other work", async () => {
  const root = repositoryWith({ ...projectFiles(1), [`${FOLDER}/rates.csv`]: 'a,b\n', '.gitignore': '.env\n*.key\n' });
  const own = { '.env': 'made-up secret\n', 'draft.md': 'Not committed.\n' };
  writeFiles(join(root, FOLDER), own);
  const copy = { ...own, 'SKILL.md': better, 'new.key': 'made-up secret\n', 'rates.csv': 'a,b\n' };
  const folder = join(folderWith({ '.gitignore': '*.csv\n' }), 'copy');
  gitIn(join(folder, '..'), 'init');
  writeFiles(folder, copy);
  const { loop } = await playing(root, {}, { candidate: { text: better, folder }, runs: 5 });
  expect(cardOf(loop).rounds).toMatchObject([{ decision: 'kept', files: ['draft.md'] }]);
  expect(JSON.stringify(loop)).not.toContain('made-up secret');
  expect([change(root, 'apply'), change(root, 'undo'), read(root)]).toEqual(['present', 'absent', original]);
  expect(Object.keys(own).map((path) => read(root, `${FOLDER}/${path}`))).toEqual(Object.values(own));
});

test('keeps from the editor a lesson that quotes a case', async () => {
  const lesson = (problem: string) =>
    `---\ntitle: sum.py fails\ndomain: sums\nstatus: published\ncommands: [sum.py]\n---\n\n## Problem\n\n${problem}\n\n## Fix\n\nName the column.\n`;
  const root = repositoryWith({
    ...projectFiles(),
    [SKILL]: `${original}5. Run \`python3 scripts/sum.py\`.\n`,
    'lessons/general.md': lesson('It finds no amounts.'),
    'lessons/quoting.md': lesson('The agent failed at this task:\n\n```text\nClose the books for March.\n```'),
  });
  const { asked } = await playing(root, { edits: [`<body>${original}</body>`] }, { rounds: 1, runs: 1 });
  expect(asked('editor')[0]).toMatch(/LESSONS[^\n]*\nIt finds no amounts[^\n]*\n/);
  expect(asked('editor')[0]).not.toContain('failed at this task');
});

test('says why the panel compared no answers', async () => {
  const root = repositoryWith(projectFiles(1));
  const agent = (prompt: string, skill: string) => (skill === reworded ? 'x'.repeat(130_000) : prompt);
  const { loop } = await playing(root, { agent }, { candidate: { text: reworded }, runs: 1 });
  expect(cardText(loop)).toMatch(/could not compare every pair.*120,000 characters/);
});
