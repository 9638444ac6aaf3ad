import { existsSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { afterAll, afterEach, beforeAll, describe, expect, test } from 'vitest';
import { gitIn } from '../support/repository';
import { startScriptedModel } from '../support/scripted-model';
import { type Editor, hasEditor, startEditor } from './support/editor';
import { triageAgent } from './triage-agent';

const patiently = { timeout: 90_000 };
/** Nothing on the machine that runs the tests may be found, or asked. */
const env = { SKILLGAUGE_DISCOVER: '' };
const HOSTILE = '<img src=x onerror="document.title=1"><script>document.title=1</script>';

const skill = (name: string) =>
  `---\nname: ${name}\ndescription: Routes a ticket. Use when asked to triage one.\n---\n\n## Queues\n\nA refund goes to LEDGER.\n\n## Tone\n\nBe brief.\n`;

let editor: Editor;
const read = (path: string) => readFileSync(join(editor.folder, path), 'utf8');
const lens = (hasText: string | RegExp) => editor.page.locator('.codelens-decoration a', { hasText }).first();
const button = (name: string) => editor.webview().getByRole('button', { name }).first();
const shown = (text: string | RegExp) => editor.webview().getByText(text).first().waitFor();

async function agree(question: string | RegExp, answer: string | RegExp = /^Run$/) {
  await editor.dialog(question).waitFor();
  await editor.press(answer);
}

afterEach(async ({ task }) => {
  if (task.result?.state === 'fail') await editor.screenshot(`failed ${task.name.slice(0, 30)}`);
  await editor.page.keyboard.press('Escape');
  await editor.command('notifications.clearAll');
  await editor.command('workbench.action.files.saveAll');
  await editor.command('workbench.action.closeAllEditors');
});

describe.skipIf(!hasEditor)('an author with a chat model in the editor', () => {
  beforeAll(async () => {
    const queries = [
      { query: 'Where does this ticket go?', should_trigger: true },
      { query: 'Who handles this complaint?', should_trigger: true },
      { query: 'Write a haiku.', should_trigger: false },
    ];
    const files = {
      'short-triage/SKILL.md': skill('short-triage'),
      'short-triage/evals/eval_queries.json': JSON.stringify(queries),
      'outage/SKILL.md': skill('outage'),
      'outage/evals/evals.json': JSON.stringify({
        evals: ['Early', 'Middle', 'Late'].map((prompt) => ({ prompt, checks: [{ type: 'contains', value: 'Yes' }] })),
      }),
      'tide-sums/SKILL.md': `${skill('tide-sums')}\nRun \`python3 scripts/total.py\`.\n`,
      'tide-sums/scripts/total.py': "print('Total', 6 * 7, 'under', open('/proc/1/comm').read())",
      'tide-sums/evals/evals.json': JSON.stringify({
        evals: [{ prompt: 'Add up the tides.', network: ['tides.test'], checks: [{ type: 'contains', value: '42' }] }],
      }),
    };
    editor = await startEditor({ fixtures: 'examples', files, env, model: triageAgent });
  });
  afterAll(() => editor?.stop());

  test('sees a finding while typing, applies a template, evaluates from the palette and reads the result', async () => {
    await editor.open('ticket-triage/SKILL.md', '\n\n## If something goes wrong');
    await editor.page.keyboard.type(' Escalate as needed.');
    const findings = () =>
      editor.run(({ languages, window }) =>
        languages
          .getDiagnostics(window.activeTextEditor.document.uri)
          .map(({ code, range }) => [code?.value, window.activeTextEditor.document.getText(range)]),
      );
    await expect.poll(findings, patiently).toContainEqual(['vague-wording', 'as needed']);
    await editor.command('workbench.action.files.revert');

    await editor.open('publish-docs/SKILL.md');
    const missing = async () => (await findings()).find(([rule]) => rule === 'missing-failure-modes')?.[1];
    await expect.poll(missing, patiently).toBeDefined();
    await editor.open('publish-docs/SKILL.md', await missing());
    await editor.quickFix(/failure/i);
    await expect.poll(editor.text, patiently).toMatch(/\|.*build-site\.mjs.*\|/);
    const unsaved = await editor.text();

    await editor.palette('Evaluate This Skill');
    await editor.pick('Scripted');
    await editor.dialog('Make 20 runs?').waitFor();
    await editor.dialog('the most it may take').waitFor();
    expect([read('publish-docs/SKILL.md'), editor.model.requests]).toEqual([unsaved, []]);
    await editor.press(/^Run$/);
    await shown('The agent never loaded the skill');
    await shown('Why it did not help');
    await editor.screenshot('report-inconclusive');
  });

  test('measures a gain from the code lens, and shows both arms side by side in every theme', async () => {
    await editor.command('workbench.action.closeSidebar');
    await editor.page.setViewportSize({ width: 1500, height: 940 });
    writeFileSync(join(editor.folder, 'skillgauge.json'), JSON.stringify({ evaluation: { runs: 5 } }));
    await editor.open('ticket-triage/SKILL.md');
    await lens('Evaluate this skill').click();
    await agree('Make 30 runs?');
    await shown('The skill makes the agent do better.');
    await shown(/holds for these cases, this runner and this model \(vscode · fake\/scripted · shell=sandboxed\)/);
    await editor
      .webview()
      .getByRole('img', { name: /^\+50 \(\+\d+ to \+\d+\)/ })
      .waitFor();
    const [left, right] = await Promise.all(
      ['Queue: LEDGER, reply within 24 hours', 'I would send this to the Billing queue.'].map((text) =>
        editor.webview().getByText(text).first().boundingBox(),
      ),
    );
    expect([left.y, left.x + left.width <= right.x]).toEqual([right.y, true]);
    await lens('helps: +50 points').waitFor();
    for (const theme of ['high-contrast', 'dark', 'light'] as const) {
      await editor.theme(theme);
      await editor.webview().locator(`body.vscode-${theme}`).waitFor();
      await editor.screenshot(`report-${theme}`);
    }
  });

  test('reopens it, overrules a grade by keyboard, exports it and drafts a lesson from a failed run', async () => {
    await editor.open('ticket-triage/SKILL.md');
    await lens('helps: +50 points').click();
    await button('Score out of 100').focus();
    const isOnOverrule = () => editor.webview().locator('[data-action="overrule"]:focus').count();
    for (let step = 0; step < 10 && !(await isOnOverrule()); step++) await editor.page.keyboard.press('Tab');
    await editor.page.keyboard.press('Enter');
    await editor.answer('Overrule this grade to a fail', HOSTILE);
    await shown('overruled, was passed');
    await shown(HOSTILE);
    await editor.webview().locator('button:focus', { hasText: 'Overrule: pass' }).waitFor();
    expect(await editor.webview().locator('main img, main script').count()).toBe(0);
    await lens('helps: +47 points').waitFor();

    await button('Export…').click();
    await editor.pick('HTML');
    await editor.page.locator('.quick-input-action').getByRole('button', { name: 'OK' }).click();
    await editor.notification('Saved').waitFor();
    expect(read('ticket-triage-report.html')).toContain('overruled, was passed');

    await editor.webview().locator('[data-action="lesson"][data-args*="without"]').first().click();
    await expect.poll(editor.text, patiently).toContain('I was charged twice in May');
  });

  test('with no cases, confirms drafts; cancels, resumes, and runs more', async () => {
    const settings = { version: 1, evaluation: { runs: 1, concurrency: 1 } };
    writeFileSync(join(editor.folder, 'skillgauge.json'), JSON.stringify(settings));
    await editor.open('short-triage/SKILL.md');
    await editor.page.locator('.editor-actions').getByRole('button', { name: 'Evaluate This Skill' }).click();
    await agree('Draft cases for ', 'Draft Them');
    await editor.notification('Are these cases right?').waitFor();
    expect(await editor.text()).toContain('my invoice is wrong');
    await editor.screenshot('drafts');
    editor.model.script = (request) =>
      JSON.stringify(request).includes('want a refund') ? new Promise(() => {}) : triageAgent(request);
    await editor.press('Save and Continue');
    await agree('Make 4 runs?');
    const progress = editor.notification(/Evaluating short-triage.*2\/4/);
    await progress.waitFor();
    await editor.screenshot('progress');
    await editor.press('Cancel');
    await lens('Evaluate this skill').waitFor();
    await progress.waitFor({ state: 'hidden' });

    editor.model.script = triageAgent;
    await editor.palette('Evaluate This Skill');
    await agree(/short-triage.*did not finish.*fake\/scripted.*again: 2/s, 'Resume');
    await agree('Make 2 runs?');
    await shown(/About \d+ more runs/);
    await button('Run more').click();
    await agree(/Make \d+ run/);
    await shown('The skill makes the agent do better.');
  });

  test("runs a skill's Python script in the sandbox", async () => {
    await editor.open('tide-sums/SKILL.md');
    await editor.palette('Evaluate This Skill');
    await editor.dialog(/Cases let the agent reach: tides\.test.*in a sandbox/s).waitFor();
    await editor.screenshot('sandbox-question');
    await editor.press(/^Run$/);
    await shown('Total 42 under bwrap');
    await lens('+100 points').waitFor();
    await editor.screenshot('sandbox-report');
  });

  test('tests triggers', async () => {
    await editor.open('short-triage/SKILL.md');
    await editor.run(({ commands }) => void commands.executeCommand('skillgauge.testTriggers'));
    await agree('Make 9 runs?');
    await shown(/Recall 50%/);
    await editor
      .webview()
      .getByRole('row', { name: /complaint.*0\/3.*missed/ })
      .waitFor();
    await editor.screenshot('triggers');
  });

  test('tests triggers beside the other skills', async () => {
    await editor.open('short-triage/SKILL.md');
    await editor.palette('Test Triggers Beside Other Skills');
    await agree(/also gets the descriptions of.*tide-sums/s);
    await shown(/It ran beside \d+ other skills/);
  });

  test('sets the changed skills against the last commit, in one table', async () => {
    for (const args of [['init'], ['add', '.'], ['commit', '--message=Start']]) gitIn(editor.folder, ...args);
    writeFileSync(join(editor.folder, 'short-triage/notes.md'), 'Refunds take a week.');
    await editor.palette('Evaluate Changed Skills');
    await editor.pick('HEAD');
    await agree(/Skills: short-triage/);
    await shown('Skills against HEAD');
    await editor.screenshot('changed skills');
    await button('Open the report').click();
    await shown(/These files differ from commit \w+: notes.md/);
    for (const path of ['.git', 'short-triage/notes.md']) rmSync(join(editor.folder, path), { recursive: true });
  });

  test('weighs each section, in lenses that follow their headings', async () => {
    writeFileSync(join(editor.folder, 'skillgauge.json'), JSON.stringify({ evaluation: { runs: 3 } }));
    await editor.open('short-triage/SKILL.md');
    await lens('Measure each section').click();
    await agree('Make 18 runs?');
    await editor
      .webview()
      .getByRole('row', { name: /Queues.*helps/ })
      .waitFor();
    await lens(/inconclusive: 0 points.*\d+ tokens/).waitFor();
    await editor.screenshot('sections');
    await editor.open('short-triage/SKILL.md', '## Queues');
    await editor.page.keyboard.press('Enter');
    const lensLines = () =>
      editor.run(
        async ({
          commands,
          window: {
            activeTextEditor: { document },
          },
        }) =>
          (await commands.executeCommand('vscode.executeCodeLensProvider', document.uri))
            .filter(({ command }) => /stale.*tokens/.test(command.title))
            .map(({ range }) => document.lineAt(range.start.line).text),
      );
    await expect.poll(lensLines, patiently).toEqual(['## Queues', '## Tone']);
    await editor.command('workbench.action.revertAndCloseActiveEditor');
  });

  test('has a panel complete the score out of 100', async () => {
    await editor.command('skillgauge.showScorecard', join(editor.folder, 'ticket-triage'));
    await button('Ask a panel').click();
    await agree('Ask the judge?');
    await shown('95.5/100');
    await shown(/The table says so already/);
    await editor.screenshot('scorecard');
  });

  test('runs one case from the Test Explorer, and compares that evaluation with the earlier one', async () => {
    await editor.command('workbench.view.testing.focus');
    const row = (label: string) =>
      editor.page.locator(`.test-explorer .monaco-list-row[aria-label*="${label}"]`).first();
    await row('ticket-triage').click();
    await editor.page.keyboard.press('ArrowRight');
    await editor.pressInRow(row('2: Triage this ticket'), 'Run Test');
    await agree('of 1 case');
    await expect.poll(() => row('2: Triage this ticket').getAttribute('aria-label'), patiently).toContain('Passed');
    expect(await row('1: Triage this ticket').getAttribute('aria-label')).toContain('Not yet run');
    await button('Compare with…').click();
    await shown('Changed: cases.');
    await editor.screenshot('comparison');
    expect(await editor.run(({ window }) => window.tabGroups.all.length)).toBeLessThanOrEqual(2);
  });

  test('runs a conversation with a mock from the Test Explorer, and completes the keys of a case', async () => {
    await editor.command('workbench.view.testing.focus');
    const row = (label: string) =>
      editor.page.locator(`.test-explorer .monaco-list-row[aria-label*="${label}"]`).first();
    await row('draft-release').click();
    await editor.page.keyboard.press('ArrowRight');
    await editor.pressInRow(row('asks-first'), 'Run Test');
    await agree('echo 41 > VERSION');
    await expect.poll(() => row('asks-first').getAttribute('aria-label'), patiently).toContain('Passed');
    await shown('Yes, go ahead.');
    await editor.webview().getByText('Mock calls (2)').first().click();
    await shown('no reply matched');
    await editor.screenshot('conversation');

    await editor.open('draft-release/evals/evals.json');
    const offered = () =>
      editor.run(async ({ commands, window, Position }) => {
        const { uri } = window.activeTextEditor.document;
        const { items } = await commands.executeCommand(
          'vscode.executeCompletionItemProvider',
          uri,
          new Position(4, 6),
        );
        return items.map(({ label }) => label);
      });
    await expect.poll(offered, patiently).toEqual(expect.arrayContaining(['mcpMocks', 'simulatedUser']));
  });

  test('fixes a loose check, and grades the stored runs again', async () => {
    const path = 'draft-release/evals/evals.json';
    await editor.open(path);
    await editor.run(async ({ window }) => {
      const { document } = window.activeTextEditor;
      const opening = '"checks": [';
      const text = document.getText();
      const at = document.positionAt(text.indexOf(opening, text.indexOf('asks-first')) + opening.length);
      await window.activeTextEditor.edit((edit) => edit.insert(at, '{ "type": "contains", "value": "0 late" },'));
    });
    const fix = () =>
      editor.run(async ({ commands, languages, window, workspace }) => {
        const { document } = window.activeTextEditor;
        const loose = languages.getDiagnostics(document.uri).find(({ message }) => message.includes('10 late'));
        const actions =
          loose && (await commands.executeCommand('vscode.executeCodeActionProvider', document.uri, loose.range));
        const action = actions?.find(({ title }) => title.includes('regex'));
        return Boolean(action) && (await workspace.applyEdit(action.edit)) && document.save();
      });
    await expect.poll(fix, patiently).toBe(true);
    expect(read(path)).not.toContain('"value": "0 late"');
    await editor.command('skillgauge.regrade');
    await shown('graded again');
  });

  test('resumes from the message after an outage, and from the side bar after a reload in mid-job', async () => {
    const settings = { evaluation: { runs: 1, concurrency: 1, retries: 0 } };
    writeFileSync(join(editor.folder, 'skillgauge.json'), JSON.stringify(settings));
    const asks = (request, prompt: string) => request.messages.some(({ text }) => text.endsWith(prompt));
    editor.model.script = (request) => (asks(request, 'Early') ? 'Yes' : { error: 'The server is down.' });
    await editor.open('outage/SKILL.md');
    await editor.palette('Evaluate This Skill');
    await agree('Make 6 runs?');
    await editor.notification('outage has no verdict').waitFor();
    editor.model.script = (request) => (asks(request, 'Late') ? new Promise(() => {}) : 'Yes');
    await editor.press('Resume');
    await agree(/Make 4 runs\?.*continues evaluation.*fake\/scripted/s);
    await editor.notification(/Evaluating outage.*4\/6/).waitFor();

    await editor.reload();
    editor.model.script = () => 'Yes';
    await editor.command('skillgauge.skills.focus');
    const row = editor.page.locator('.part.sidebar').getByRole('treeitem', { name: /^outage, Resume/ });
    await row.waitFor();
    await editor.screenshot('side-bar-resume');
    await editor.pressInRow(row, 'Resume');
    await agree(/did not finish.*again: 4/s, 'Resume');
    await agree('Make 2 runs?');
    await row.waitFor({ state: 'detached' });
  });
});

describe.skipIf(!hasEditor)('an author with no model', () => {
  let server: Awaited<ReturnType<typeof startScriptedModel>>;
  beforeAll(async () => {
    server = await startScriptedModel(() => ({ status: 401 }));
    const files = {
      'skillgauge.json': JSON.stringify({ evaluation: { runs: 1, concurrency: 1 } }),
      'bare/SKILL.md': skill('bare'),
      'open-ended/SKILL.md': skill('open-ended'),
      'open-ended/evals/evals.json': JSON.stringify({
        evals: [{ prompt: 'Triage it.', assertions: ['It is brief.'] }],
      }),
      'hang.mjs': `import fs from 'node:fs';\nfs.writeFileSync(new URL('pid', import.meta.url), String(process.pid));\nsetInterval(() => {}, 1000);`,
    };
    editor = await startEditor({ fixtures: 'examples', files, env });
  });
  afterAll(() => Promise.all([editor?.stop(), server?.close()]));

  const evaluate = (name: string) =>
    editor.run(
      ({ commands }, folder) => void commands.executeCommand('skillgauge.evaluate', folder),
      join(editor.folder, name),
    );

  test('gets a scaffold, which does not run until it is filled in', async () => {
    await evaluate('bare');
    await editor.notification('There is no model to draft cases').waitFor();
    expect(await editor.text()).toContain('<FILL IN:');
    await evaluate('bare');
    await editor.notification(/evals\.json:6.*still a placeholder/).waitFor();
  });

  test('is told how to get a model, and a key reaches its endpoint but no file', async () => {
    await evaluate('expense-codes');
    await agree(/found no model or agent.*Ollama/s, 'Enter an Endpoint or a Program');
    await editor.pick('An OpenAI-compatible endpoint');
    await editor.answer('Address of the endpoint', server.baseUrl);
    await editor.answer('Name of the model', 'any');
    await editor.answer('API key for', 'made-up-key-1234');
    await agree('Make 6 runs?');
    await editor.notification('401').waitFor();
    expect(server.requests.at(-1).headers.authorization).toBe('Bearer made-up-key-1234');
    const stored = readdirSync(editor.folder, { recursive: true, withFileTypes: true }).filter((entry) =>
      entry.isFile(),
    );
    expect(
      stored.filter(({ parentPath, name }) => readFileSync(join(parentPath, name), 'utf8').includes('made-up-key')),
    ).toEqual([]);
  });

  test('cancels a program of their own, which leaves no process', async () => {
    const chosen = editor.command('skillgauge.chooseRunner');
    await editor.pick('A program of your own');
    await editor.answer('Command, with paths', 'node hang.mjs');
    await chosen;
    await evaluate('expense-codes');
    await agree('Make 6 runs?');
    await expect.poll(() => existsSync(join(editor.folder, 'pid')) && read('pid'), patiently).toMatch(/\d/);
    await editor.press('Cancel');
    await expect.poll(() => existsSync(`/proc/${read('pid')}`), patiently).toBe(false);
  });

  test('picks a judge from the error that lacks one, and the evaluation goes on', async () => {
    await evaluate('open-ended');
    await editor.notification('No case can be graded').waitFor();
    await editor.screenshot('remedy');
    await editor.press('Choose Judge');
    await editor.pick('A program of your own');
    await editor.answer('Command, with paths', 'node -v');
    await editor.dialog(/Judge: command.*node -v/s).waitFor();
  });

  test('Choose Runner shows the one in use', async () => {
    await editor.palette('Choose Runner');
    await editor.pick(/node hang\.mjs.*in use/);
  });

  test("the palette offers a skill's own commands only beside that skill", async () => {
    const offered = async () => {
      await editor.page.keyboard.press('F1');
      await editor.page.locator('.quick-input-widget input').fill('>Skillgauge: T');
      await editor.page.locator('.quick-input-list .monaco-list-row', { hasText: 'Skillgauge' }).first().waitFor();
      const rows = await editor.page.locator('.quick-input-list').innerText();
      await editor.page.keyboard.press('Escape');
      return rows;
    };
    await expect.poll(offered, patiently).not.toContain('Test Triggers');
    await editor.open('bare/SKILL.md');
    await expect.poll(offered, patiently).toContain('Test Triggers');
  });
});
