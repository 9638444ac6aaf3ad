import { existsSync, readFileSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { afterAll, afterEach, beforeAll, describe, expect, test, vi } from 'vitest';
import { type Editor, hasEditor, startEditor } from './support/editor';

const patiently = { timeout: 90_000 };

describe.skipIf(!hasEditor)('the installed extension, in an untrusted workspace with two roots', () => {
  let editor: Editor;
  const row = (hasText: string | RegExp) =>
    editor.page.locator('.quick-input-list .monaco-list-row', { hasText }).first();
  const score = () => editor.statusBar(/Structure [\d.]+\/65/);
  const points = async () => Number(/([\d.]+)\/65/.exec(await score().innerText())?.[1]);

  beforeAll(async () => {
    editor = await startEditor({
      fixtures: 'examples',
      roots: ['.', '../more'],
      trusted: false,
      settings: { 'workbench.colorTheme': 'Light Modern' },
      files: {
        '../more/NOTES.md': '**CHECKPOINT:** ask.\n',
        '../lone/SKILL.md': '**CHECKPOINT:** ask.\n',
        '../more/sums/SKILL.md': 'Run `python scripts/total.py --currency EUR`, then read forms.md.\n',
        '../more/sums/forms.md': 'Run `python scripts/total.py --curency EUR`.\n',
        '../more/sums/scripts/total.py':
          'import argparse, sys\np = argparse.ArgumentParser()\np.add_argument("--currency", help="An ISO code")\nsys.exit("column amount is missing")\n',
      },
    });
  });
  afterAll(() => editor?.stop());
  afterEach(async ({ task }) => {
    if (task.result?.state === 'fail') await editor.screenshot(`failed ${task.name.slice(0, 30)}`);
  });

  test('shows the score, and its breakdown leads to a finding', async () => {
    await editor.open('publish-docs/SKILL.md');
    await score().click();
    await row(/8\. Measured effect.*not measured/).waitFor();
    await editor.screenshot('breakdown');
    await editor.page.keyboard.type('appropriate');
    await row(/Line 12/).waitFor();
    await editor.page.keyboard.press('Enter');
    const selected = () =>
      editor.run(({ window: { activeTextEditor: shown } }) => shown?.document.getText(shown.selection));
    await expect.poll(selected, patiently).toBe('appropriate');
  });

  test('a template earns its points once its tab stops are filled', async () => {
    const before = await points();
    await editor.run(async ({ languages, window: { activeTextEditor: shown }, Selection }) => {
      const { range } = languages
        .getDiagnostics(shown.document.uri)
        .find(({ code }) => code?.value === 'missing-failure-modes');
      shown.selection = new Selection(range.start, range.start);
    });
    await editor.quickFix(/failure/i);
    await expect.poll(editor.text, patiently).toContain('[TODO:');
    await editor.screenshot('template');
    for (let blanks = (await editor.text()).split('[TODO:').length - 1; blanks > 0; blanks--) {
      await editor.page.keyboard.insertText('stop and show the user the error.');
      await editor.page.keyboard.press('Tab');
    }
    await expect.poll(editor.text, patiently).not.toContain('[TODO:');
    await expect.poll(points, patiently).toBeGreaterThan(before);
  });

  test('a server that is killed comes back', async () => {
    const rules = () =>
      editor.run(({ languages, window: { activeTextEditor: shown } }) =>
        languages.getDiagnostics(shown.document.uri).map(({ code }) => code?.value),
      );
    await expect.poll(rules, patiently).toContain('broken-path');
    await editor.run(() => {
      const children = process
        .getBuiltinModule('fs')
        .readFileSync(`/proc/${process.pid}/task/${process.pid}/children`, 'utf8');
      const commandOf = (pid: string) => process.getBuiltinModule('fs').readFileSync(`/proc/${pid}/cmdline`, 'utf8');
      process.kill(
        Number(
          children
            .trim()
            .split(' ')
            .find((pid) => /skillgauge.*dist\/server\.js/.test(commandOf(pid))),
        ),
        'SIGKILL',
      );
    });
    await editor.run(({ window: { activeTextEditor: shown } }) =>
      shown.edit((edit) => {
        const line = shown.document.lineAt(shown.document.positionAt(shown.document.getText().indexOf('house-styles')));
        edit.replace(line.range, line.text.replace('house-styles', 'house-style'));
      }),
    );
    // Only a new server can have seen the corrected path.
    await expect
      .poll(rules, patiently)
      .toSatisfy((found: string[]) => found.includes('vague-wording') && !found.includes('broken-path'));
  });

  test("a finding's link opens its entry in the manual", async () => {
    // A hover shows only the findings that have arrived, and closes at any change.
    const follow = async () => {
      await editor.page.keyboard.press('Escape');
      await editor.open('publish-docs/SKILL.md', 'ppropriate');
      await editor.command('editor.action.showHover');
      await editor.page.locator('.monaco-hover a.code-link', { hasText: 'vague-wording' }).click({ timeout: 5000 });
    };
    await vi.waitFor(follow, patiently);
    const heading = editor.webview().locator('#vague-wording');
    await expect
      .poll(() => heading.evaluate((element) => Math.abs(element.getBoundingClientRect().top) < 100), patiently)
      .toBe(true);
    await editor.screenshot('rule');
    await editor.command('skillgauge.showRule', 'broken-path');
    await editor.command('skillgauge.showScorecard', join(editor.folder, 'publish-docs'));
    expect(await editor.run(({ window }) => window.tabGroups.all.length)).toBe(2);
    await editor.run(({ window: { tabGroups } }) => tabGroups.close(tabGroups.all.slice(1)));
  });

  test('checks and colours a lone skill outside both roots, and not other Markdown', async () => {
    const colour = () =>
      editor.page
        .locator('.view-line span span', { hasText: 'CHECKPOINT' })
        .first()
        .evaluate((element) => getComputedStyle(element).color);
    await editor.open('../lone/SKILL.md');
    await score().waitFor();
    await expect.poll(points, patiently).toBeLessThan(65);
    // The colour that the light themes give to `keyword.control`.
    await expect.poll(colour, patiently).toBe('rgb(175, 0, 219)');
    await editor.open('../more/NOTES.md');
    await score().waitFor({ state: 'hidden' });
    await expect.poll(colour, patiently).toBe('rgb(0, 0, 128)');
  });

  test("shows a script's flags and exits, and a wrong flag on the file that has it", async () => {
    await editor.open('../more/sums/SKILL.md', 'total.py');
    // A hover is asked for once, and the server may not be up yet.
    const hover = async () => {
      await editor.command('editor.action.showHover');
      return (await editor.page.locator('.monaco-hover').allInnerTexts()).join();
    };
    await expect.poll(hover, { ...patiently, interval: 1000 }).toMatch(/An.ISO.code.*column.amount/s);
    await editor.screenshot('script-hover');
    await editor.open('../more/sums/forms.md', 'curency');
    await editor.quickFix('Change to --currency');
    await expect.poll(editor.text, patiently).toContain('--currency');
  });

  test('runs no evaluation', async () => {
    await editor.open('ticket-triage/SKILL.md');
    await editor.palette('Evaluate This Skill');
    await editor.notification(/not trusted.*runs nothing/).waitFor();
    expect(existsSync(join(editor.folder, '.skillgauge'))).toBe(false);
  });

  test('New Skill writes a template and opens it', async () => {
    await editor.palette('Skillgauge: New Skill');
    await editor.pick(/more\/\.claude\/skills/);
    await editor.answer("The skill's name", 'Bad Name');
    await editor.page.locator('.quick-input-message', { hasText: 'lower-case' }).waitFor();
    await editor.answer('lower-case', 'pdf-forms');
    await editor.pick('简体中文');
    await expect.poll(editor.text, patiently).toContain('name: pdf-forms');
    expect(readFileSync(join(editor.folder, '../more/.claude/skills/pdf-forms/SKILL.md'), 'utf8')).toContain('待填');
    await score().waitFor();
  });

  test('the walkthrough shows its steps and their pages', async () => {
    await editor.palette('Skillgauge: Get Started');
    for (const step of ['new', 'fix', 'score'])
      await editor.page.locator(`.complete[data-done-step-id$="#start#${step}"]`).waitFor();
    await editor.page.locator('.getting-started-step[data-step-id$="#start#fix"]').click();
    await editor.webview().getByText('TODO').first().waitFor();
    await editor.screenshot('walkthrough');
  });

  test('passes the API suite', async () => {
    // Outside its own test mode, VS Code asks before an extension adds edits to a rename.
    const question = editor.dialog(/refactoring changes/);
    const allowed = question
      .getByRole('checkbox')
      .click({ timeout: 0 })
      .then(() => question.getByRole('button', { name: 'OK' }).click());
    const suite = editor.run(
      (_, path) => process.getBuiltinModule('module').createRequire(path)(path).run(),
      resolve('test/editor/api/suite.js'),
    );
    await expect(Promise.all([suite, allowed])).resolves.toHaveLength(2);
  }, 400_000);
});
