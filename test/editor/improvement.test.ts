import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { join } from 'node:path';
import { afterAll, afterEach, beforeAll, describe, expect, onTestFinished, test } from 'vitest';
import { better, commitsOn, original, projectFiles, SKILL, textOn } from '../improvement/project';
import { advise, plainAgent } from '../improvement/run-context';
import { writeFiles } from '../support/folder';
import { gitIn } from '../support/repository';
import { type Editor, hasEditor, startEditor } from './support/editor';

const BRANCH = 'skillgauge/improve-sums';
const UNSAVED = '5. Name the currency.\n';
const [seen, kept] = [original + UNSAVED, better + UNSAVED];

describe.skipIf(!hasEditor)('improving a skill in the editor', () => {
  let editor: Editor;
  const edits = [
    `<body>${kept}</body>`,
    `<body>${kept}\n## Never\n\n- Do not round; print it as it is.\n- Never invent an amount; ask.\n</body>`,
  ];
  /** From the status bar, where a question waits after its notification has slid away. */
  const waitFor = (question: string) =>
    expect
      .poll(
        async () => {
          await editor.statusBar('waiting for your answer').click();
          const title = await editor.page.locator('.quick-input-title').textContent();
          if (!title?.includes(question)) await editor.page.keyboard.press('Escape');
          return title;
        },
        { timeout: 90_000, interval: 500 },
      )
      .toContain(question);
  const answer = async (question: string, choice: string) => {
    await waitFor(question);
    await editor.pick(new RegExp(`^${choice}`));
  };
  const onDisk = () => readFileSync(join(editor.folder, SKILL), 'utf8');
  const click = (name: string) => editor.webview().getByRole('button', { name, exact: true }).click();
  const arrive = (question: string) => editor.notification(question).waitFor();
  /** Types at the end of the editor that has the focus, and saves nothing. */
  const type = async (text: string) => {
    await editor.page.keyboard.press('Control+End');
    await editor.page.keyboard.insertText(text);
  };

  beforeAll(async () => {
    editor = await startEditor({
      files: {
        ...projectFiles(),
        'skillgauge.json': JSON.stringify({ evaluation: { runs: 2, panelSize: 1 }, improvement: { rounds: 2 } }),
      },
      prepare(folder) {
        gitIn(folder, 'init', '--initial-branch=main');
        gitIn(folder, 'add', '.');
        gitIn(folder, 'commit', '--message=Start');
      },
      model({ messages, tools }) {
        const all = messages.map(({ text }) => text).join('\n');
        if (tools.length === 0) return advise(all, all, { edits }).text;
        const [skill] = messages.flatMap(({ toolResults }) => toolResults);
        if (!skill && tools.includes('skill')) return { toolCalls: [{ name: 'skill', input: { name: 'sums' } }] };
        return plainAgent(all, skill ?? '');
      },
    });
    await editor.open(SKILL);
  });
  afterEach(({ task }) => task.result?.state === 'fail' && editor.screenshot('improve-failed'));
  afterAll(() => editor?.stop());

  test('each round stops with the diff editor and the evidence, and the card ends the loop', {
    timeout: 600_000,
  }, async () => {
    await type(UNSAVED);
    await editor.palette('Skillgauge: Improve This Skill');
    await editor.pick('Scripted');
    await editor.dialog(/Make \d+ run/).waitFor();
    await editor.press('Run');
    await arrive('This is the baseline');
    expect(await editor.text()).toMatch(/Architecture +12\/12\nMeasured effect +0\/23/);
    await editor.palette('Skillgauge: Answer the Waiting Question');
    await editor.pick(/^Start/);

    await arrive('A verified gain');
    await editor.page.locator('.monaco-diff-editor .line-insert').first().waitFor({ state: 'attached' });
    expect(await editor.text()).toBe(kept);
    await answer('A verified gain', 'Keep');

    await arrive('Round 2 · ');
    await editor.page.locator('.monaco-diff-editor .editor.modified .view-lines').first().click();
    await type('- Be brief.\n');
    await answer('Round 2', 'Edit');
    await editor.press('Test My Edit');
    await arrive('Round 2 · Your edit');
    expect(await editor.text()).toContain('- Be brief.');
    await answer('Your edit', 'Stop');

    await editor.webview().getByText('Kept 1 verified gain.').waitFor();
    expect(
      await editor
        .webview()
        .getByRole('img', { name: /Baseline.*Round 1.*Round 2/ })
        .count(),
    ).toBe(1);
    // This theme gives code a dark background, which the page's own dark ink would vanish in.
    await editor.theme('high-contrast-light');
    const command = editor.webview().locator('.vscode-high-contrast-light code', { hasText: BRANCH });
    expect(await command.evaluate((code) => getComputedStyle(code).backgroundColor)).toBe('rgb(255, 255, 255)');
    expect([commitsOn(editor.folder, BRANCH), textOn(editor.folder, BRANCH)]).toEqual([1, kept]);
    expect(onDisk()).toBe(seen);
  });

  test('one click puts the kept text in the file, around an unsaved edit, and another takes it out', async () => {
    const retitled = (text: string) => text.replace('# Sums', '# All sums');
    await editor.run(async (vscode) => {
      const document = vscode.workspace.textDocuments.find(({ fileName }) => fileName.endsWith('sums/SKILL.md'));
      const edit = new vscode.WorkspaceEdit();
      if (document) edit.replace(document.uri, document.lineAt(5).range, '# All sums');
      await vscode.workspace.applyEdit(edit);
    });
    await editor.screenshot('improve-card');
    await click('Apply to My Files');
    await editor.webview().getByText('The kept changes are in your files.').waitFor();
    expect(onDisk()).toBe(retitled(kept));
    await editor.screenshot('improve-applied');
    await click('Undo');
    await editor.webview().getByText('The kept changes are not in your files.').waitFor();
    expect(onDisk()).toBe(retitled(seen));
    writeFiles(editor.folder, { [SKILL]: original });
  });

  test('the card exports results.tsv', async () => {
    await editor.webview().getByRole('button', { name: 'Export results.tsv' }).click();
    await editor.page.locator('.quick-input-widget').getByRole('button', { name: 'OK' }).click();
    await expect.poll(editor.text, { timeout: 60_000 }).toMatch(/^timestamp\tcommit.*\tkeep\tdim8\t/s);
  });

  test('"Is My Edit Better?" tests the unsaved text against HEAD, says that the edit is still there, and undoes it', async () => {
    await editor.command('workbench.action.closeAllEditors');
    await editor.open(SKILL);
    await editor.palette('Skillgauge: Is My Edit Better?');
    await editor.notification('no edit to test').waitFor();

    await editor.open(SKILL);
    await type('Be brief.\n');
    await editor.palette('Skillgauge: Is My Edit Better?');
    await editor.press('Run');
    await answer('No measurable change', 'Keep My Edit');
    await editor.webview().getByText('Kept your edit: no measurable change.').waitFor();
    expect(onDisk()).toBe(`${original}Be brief.\n`);
    await editor.screenshot('improve-own-edit');
    await click('Undo My Edit');
    await editor.webview().getByText('The edit is no longer in your files.').waitFor();
    expect(onDisk()).toBe(original);
  });

  test('an edit that a case also expects shows its line, and goes on when the author says that it belongs', async () => {
    await editor.command('workbench.action.closeAllEditors');
    await editor.command('notifications.clearAll');
    await editor.open(SKILL);
    await type('The float is 7000.25.\n');
    await editor.palette('Skillgauge: Is My Edit Better?');
    await arrive('The float is 7000.25.');
    await editor.press('More…');
    await editor.pick('It Belongs There');
    await editor.press('Test It');
    await answer('No measurable change', 'Undo My Edit');
    await editor.webview().getByText('The author said that it belongs.').waitFor();
    expect(onDisk()).toBe(original);
  });

  test('Resume, in the history, hands an endpoint its key again', async () => {
    const keys: unknown[] = [];
    const server = createServer((request, response) => {
      if (request.method === 'POST') keys.push(request.headers.authorization);
      response.writeHead(401).end();
    }).listen(0, '127.0.0.1');
    onTestFinished(() => void server.close());
    await once(server, 'listening');
    const baseUrl = `http://127.0.0.1:${(server.address() as AddressInfo).port}/v1`;
    writeFiles(editor.folder, {
      'skillgauge.json': JSON.stringify({ runner: { name: 'model', baseUrl, model: 'm' } }),
    });
    await editor.command('workbench.action.closeAllEditors');
    await editor.open(SKILL);
    await editor.palette('Skillgauge: Choose Runner');
    await editor.pick('As skillgauge.json says');
    await editor.answer('API key', 'made-up');
    const runUntilRefused = async () => {
      await editor.command('notifications.clearAll');
      await editor.press('Run');
      await editor.page.locator('.notification-list-item .codicon-error').first().waitFor();
      return [...new Set(keys.splice(0))];
    };
    await editor.palette('Skillgauge: Improve This Skill');
    expect(await runUntilRefused()).toEqual(['Bearer made-up']);

    await editor.palette('Skillgauge: Show Improvement History');
    await editor.webview().getByRole('button', { name: 'Resume' }).click();
    expect(await runUntilRefused()).toEqual(['Bearer made-up']);
  });
});
