import { existsSync, readFileSync } from 'node:fs';
import { homedir } from 'node:os';
import { join } from 'node:path';
import { afterAll, beforeAll, describe, expect, it } from 'vitest';
import { entriesOf, predict } from '../../library/ledger/entries';
import { readLedger } from '../../library/ledger/file';
import { lessonFile } from '../lessons/sample';
import { AGENT, measure, skill } from '../library/support/skills';
import { writeFiles } from '../support/folder';
import { type Editor, hasEditor, startEditor } from './support/editor';

describe.skipIf(!hasEditor)('the library in the editor', () => {
  let editor: Editor;
  const row = (label: RegExp) => editor.page.locator('.part.sidebar').getByRole('treeitem', { name: label }).first();
  const act = (label: RegExp, name: string) => editor.pressInRow(row(label), name);

  beforeAll(async () => {
    writeFiles(homedir(), skill('.claude/skills/mine'));
    editor = await startEditor({
      files: {
        'skillgauge.json': JSON.stringify({ runner: { command: 'sh ./agent.sh' }, evaluation: { runs: 3 } }),
        'agent.sh': AGENT,
        'lessons/rejected.md': lessonFile(),
        'session.txt': 'User: Total the invoices\nAssistant: It is 12.',
        ...skill('skills/base'),
        ...skill('skills/report', 'GOOD. First use the `base` skill.'),
        ...skill('skills/misleading'),
      },
      async prepare(folder) {
        await measure(join(folder, 'skills/report/SKILL.md'), 'helps');
        await measure(join(folder, 'skills/misleading/SKILL.md'), 'hurts');
        const told = { goal: 'Ship the export', action: 'Edit', success: 'It is merged', skills: [], lessons: [] };
        predict(folder, { kind: 'work', ...told });
      },
      env: { SKILLGAUGE_DISCOVER: '' },
      model: (request) => (JSON.stringify(request).includes('Answer with the code') ? 'RIGHT' : 'No idea.'),
    });
    await editor.command('skillgauge.skills.focus');
  });
  afterAll(() => editor?.stop());

  it('lists each skill with its score, effect, cost and status, and opens one by keyboard', async () => {
    await row(/^report, \d+\/65 · \+60 pts · \d+ tokens.*Verified/).waitFor();
    await row(/^mine, .*personal.*Unverified/).waitFor();
    await editor.command('skillgauge.skills.focus');
    for (const key of ['Home', 'ArrowDown', 'Enter']) await editor.page.keyboard.press(key);
    await expect.poll(editor.text, { timeout: 60_000 }).toContain('name: misleading');
  });

  it('shows a skill go stale with the one that it uses, draws them, and evaluates it after a yes', async () => {
    await editor.palette('Skillgauge: Show Library');
    await editor.webview().getByRole('img', { name: 'report uses base.' }).waitFor();
    writeFiles(editor.folder, { 'skills/base/notes.md': 'New.' });
    await row(/^report, Evaluate again.*Stale.*"base"/).waitFor();
    await editor.page.locator('.activitybar [aria-label*="2 skills need attention"]').first().waitFor();
    await editor.screenshot('attention');
    await editor.webview().getByRole('button', { name: 'Evaluate Stale Skills' }).click();
    expect(await editor.dialog('Make 18 run').innerText()).toContain('Stale: report.');
    await editor.press('Run');
    await row(/^report, .*\+100 pts.*Verified/).waitFor();
    await row(/^report, /)
      .locator('.monaco-tl-twistie')
      .click();
    await row(/^model · small, Stale/).waitFor();
    await row(/^command · #\w+, Verified/).waitFor();
    await editor.screenshot('runners');
  });

  it('archives a harmful skill on a yes, and restores it', async () => {
    await editor.palette('Skillgauge: Curate Library');
    await editor.dialog('Archive misleading?').getByRole('button', { name: 'Archive' }).click();
    await row(/^Archive, 1/).waitFor();
    expect(existsSync(join(editor.folder, 'skills/misleading'))).toBe(false);
    await row(/^Archive, 1/).click();
    await act(/^misleading, The agent did worse/, 'Restore');
    await row(/^misleading, .*Harmful/).waitFor();
  });

  it('does not archive a skill from under an unsaved correction', async () => {
    await editor.open('skills/misleading/SKILL.md');
    const text = await editor.text();
    await editor.page.keyboard.press('Control+End');
    await editor.page.keyboard.insertText('Corrected.\n');
    await editor.palette('Skillgauge: Curate Library');
    await editor.notification('speaks against no skill').waitFor();
    writeFiles(editor.folder, { 'skills/misleading/SKILL.md': text });
  });

  it('keeps a distilled draft out until the gate is overridden, which the ledger shows', async () => {
    const transcript = join(editor.folder, 'session.txt');
    await editor.run(
      (vscode, path) => void vscode.commands.executeCommand('skillgauge.distill', vscode.Uri.file(path)),
      transcript,
    );
    await editor.press('Yes, It Succeeded');
    await act(/^total-the-invoices, Unverified/, 'Admit');
    await editor.pick("This project's library");
    expect(await editor.dialog('does not pass the gate').innerText()).toContain('✗ It is unverified');
    await editor.press('Override');
    await editor.answer('Why admit it anyway', 'Needed today');
    await row(/^total-the-invoices, .*override.*Needed today/).waitFor();
    await row(/^Admissions and retirements, 3/).waitFor();
  });

  it("settles an open entry by a person's confirmation", async () => {
    await row(/^Ship the export, predicted/).waitFor();
    await editor.palette('Skillgauge: Settle a Ledger Entry');
    await editor.pick('Ship the export');
    await editor.pick('Confirm it myself');
    await editor.press('Yes, I Checked');
    await editor.notification('Ship the export: verified (person)').waitFor();
    await row(/^Never settled/).waitFor({ state: 'detached' });
    expect(await row(/^Settled/).getAttribute('aria-label')).toMatch(/^Settled, 4/);
  });

  it('says that a skill was never loaded, and measures it in the prompt on one click', async () => {
    const settings = readFileSync(join(editor.folder, 'skillgauge.json'), 'utf8');
    const runner = { name: 'vscode', model: 'fake/scripted' };
    writeFiles(editor.folder, { 'skillgauge.json': JSON.stringify({ runner, evaluation: { runs: 2 } }) });
    await editor.run(
      ({ commands }, folder) => void commands.executeCommand('skillgauge.evaluate', folder),
      join(editor.folder, 'skills/misleading'),
    );
    await editor.dialog('Make 12 run').getByRole('button', { name: 'Run', exact: true }).click();
    await editor.webview().getByText('The agent never loaded the skill').waitFor();
    await editor.screenshot('never-loaded');
    await editor.webview().getByRole('button', { name: 'Measure it in the prompt' }).click();
    await editor.dialog('skill-delivery=prompt').getByRole('button', { name: 'Run', exact: true }).click();
    await editor.webview().getByText('The skill was put in the prompt').waitFor();
    await editor.webview().locator('.verdict .badge', { hasText: 'helps' }).waitFor();
    writeFiles(editor.folder, { 'skillgauge.json': settings });
    await editor.command('workbench.action.closeAllEditors');
  });

  it('records a prediction that relies on a skill and a lesson, and settles it from its row by a check', async () => {
    await editor.palette('Skillgauge: Record a Prediction');
    await editor.answer('What is the goal?', '--force no more');
    await editor.answer('What will be done?', 'Rebase');
    await editor.answer('What will count as success?', 'It is pushed');
    await editor.answer('Which command will tell?', 'sh -c true');
    for (const label of ['report', 'git push is rejected']) await editor.pick(label);
    await editor.page.locator('.quick-input-widget').getByRole('button', { name: 'OK' }).click();
    await act(/^--force no more, predicted/, 'Settle');
    await editor.pick('Run a check');
    await editor.dialog('Run this check').getByRole('button', { name: 'Run' }).click();
    await editor.notification('--force no more: verified (check)').waitFor();
    expect(entriesOf(readLedger(editor.folder)).at(-1)?.prediction).toMatchObject({
      skills: [{ name: 'report' }],
      lessons: ['rejected'],
    });
  });

  it('offers an evaluation where the gate lacks only evidence', async () => {
    await editor.open('skills/base/SKILL.md');
    await editor.palette('Skillgauge: Admit');
    await editor.pick('.claude/skills');
    await editor.dialog('does not pass the gate').getByRole('button', { name: 'Evaluate' }).click();
    await editor
      .dialog(/Make \d+ run/)
      .getByRole('button', { name: 'Cancel' })
      .click();
  });

  it('evaluates a skill from its row', async () => {
    await act(/^base, .*Unverified/, 'Evaluate');
    await editor.dialog('Make 18 run').getByRole('button', { name: 'Run' }).click();
    await expect
      .poll(() => entriesOf(readLedger(editor.folder)).at(-1)?.settlement?.measurement, { timeout: 60_000 })
      .toBeDefined();
    expect(entriesOf(readLedger(editor.folder)).at(-1)?.prediction.skills).toMatchObject([{ name: 'base' }]);
  });
});
