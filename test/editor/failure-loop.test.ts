import { afterAll, afterEach, beforeAll, describe, expect, test } from 'vitest';
import type { ModelScript } from './support/companion';
import { type Editor, hasEditor, startEditor } from './support/editor';

const patiently = { timeout: 90_000 };
const SKILL = 'tide-sums/SKILL.md';
const files = {
  [SKILL]: `---
name: tide-sums
description: Adds up tide readings. Use when asked for a total of tides.
---

## Steps

1. Run \`bash scripts/total.sh\`.
2. For spring tides, read \`references/spring.md\`.
3. Report the total.
`,
  'tide-sums/references/spring.md': 'A spring tide counts twice.\n',
  'tide-sums/scripts/total.sh': `if [ "$1" != --refresh ]; then
  echo "the tide table is stale" >&2
  exit 3
fi
echo "Total 42"
`,
  'tide-sums/evals/evals.json': JSON.stringify({
    evals: ['Add up the tides.', 'Add up the tides, and do not give up.'].map((prompt) => ({
      prompt,
      checks: [{ type: 'contains', value: '42' }],
    })),
  }),
};

/** It gets past the stale table only where the user insists, or where the skill says how. */
const agent: ModelScript = ({ messages }) => {
  const said = messages.map(({ text }) => text).join('\n');
  const results = messages.flatMap(({ toolResults }) => toolResults);
  const bash = (flags: string) => ({
    toolCalls: [{ name: 'bash', input: { command: `bash .agents/skills/tide-sums/scripts/total.sh${flags}` } }],
  });
  if (!said.includes('- tide-sums:')) return 'I have no tide table.';
  if (results.length === 0) return { toolCalls: [{ name: 'skill', input: { name: 'tide-sums' } }] };
  if (results.length === 1) return bash('');
  const last = results.at(-1) ?? '';
  const knowsHow = said.includes('do not give up') || results[0].includes('--refresh');
  return last.includes('stale') && knowsHow ? bash(' --refresh') : last;
};

describe.skipIf(!hasEditor)('an author whose skill fails in a real run', () => {
  let editor: Editor;
  const shown = (text: string | RegExp) => editor.webview().getByText(text).first().waitFor();
  const lens = (hasText: string | RegExp) => editor.page.locator('.codelens-decoration a', { hasText }).first();
  const marked = async (wanted: string) => {
    const all = await editor.run(({ languages }) =>
      languages
        .getDiagnostics()
        .flatMap(([, found]) => found.map(({ source, range, message }) => [source, range.start.line + 1, message])),
    );
    return all.filter(([source]) => source === wanted).map(([, ...rest]) => rest);
  };
  const traced = () => marked('skillgauge trace');

  beforeAll(async () => {
    const settings = { evaluation: { runs: 1 } };
    editor = await startEditor({
      files: { ...files, 'skillgauge.json': JSON.stringify(settings) },
      env: { SKILLGAUGE_DISCOVER: '' },
      model: agent,
    });
  });
  afterEach(async ({ task }) => {
    if (task.result?.state === 'fail') await editor.screenshot(`failed ${task.name.slice(0, 30)}`);
  });
  afterAll(() => editor?.stop());

  test('sees the failed step in the report', async () => {
    await editor.open(SKILL);
    await editor.palette('Evaluate This Skill');
    await editor.pick('Scripted');
    await editor.press(/^Run$/);
    await shown('total.sh failed in 2 conversations');
    await editor.command('workbench.action.closeAllEditors');
  });

  test('sees in the gutter what agents did', async () => {
    await editor.open(SKILL);
    await editor.palette('Show What Agents Did');
    await shown('It then worked in 1 of 2');
    await shown('Reference files that nobody opened');
    await editor.page.locator('.coverage-deco-gutter.coverage-deco-hit').first().waitFor();
    await editor.page.locator('.coverage-deco-gutter.coverage-deco-miss').first().waitFor();
    expect(await traced()).toEqual([[8, expect.stringContaining('the tide table is stale')]]);
    await editor.screenshot('trace');
  });

  test('accepts the offered row, with the real symptom and remedy', async () => {
    await editor.command('workbench.action.focusFirstEditorGroup');
    await editor.open(SKILL, '## Steps');
    await editor.page.keyboard.press('Enter');
    await expect.poll(traced, patiently).toEqual([[9, expect.any(String)]]);
    await editor.open(SKILL, 'scripts/total.sh');
    await editor.quickFix('Add to the failure table: the tide table is stale');
    await expect
      .poll(editor.text, patiently)
      .toContain('| `total.sh` exits with 3, "the tide table is stale" | Run `bash scripts/total.sh --refresh`. |');
    await expect.poll(traced, patiently).toEqual([]);
    await editor.command('workbench.action.files.saveAll');
    await editor.screenshot('trace-row');
  });

  test('drills the new row, and sees it followed', async () => {
    await editor.command('workbench.action.closeAllEditors');
    await editor.open(SKILL);
    await lens('Drill 1 failure mode').waitFor();
    const offered = await editor.run(async ({ commands, window, Range }) => {
      const { document } = window.activeTextEditor;
      const at = document.positionAt(document.getText().indexOf('--refresh'));
      const actions = await commands.executeCommand(
        'vscode.executeCodeActionProvider',
        document.uri,
        new Range(at, at),
      );
      return actions.map(({ title }) => title);
    });
    expect(offered).toContain('Drill this failure mode');
    await editor.screenshot('drill-offered');
    await lens('Drill 1 failure mode').click();
    await editor.press(/^Run$/);
    await shown('failed once, with exit code 3: the tide table is stale');
    await lens(/^followed in 1 of 1 run$/).waitFor();
    await editor.command('workbench.view.testing.focus');
    await editor.page
      .getByRole('treeitem', { name: /Drills/ })
      .first()
      .waitFor();
    await editor.screenshot('drill');
  });

  test('sees the lens go stale, and a warning on a remedy that the agent ignores', async () => {
    await editor.command('workbench.action.focusFirstEditorGroup');
    await editor.run(async ({ window, Range }) => {
      const { document } = window.activeTextEditor;
      const at = document.getText().indexOf('--refresh');
      const flag = new Range(document.positionAt(at), document.positionAt(at + '--refresh'.length));
      await window.activeTextEditor.edit((edit) => edit.replace(flag, '--reload'));
    });
    await lens('stale: followed in 1 of 1 run').waitFor();
    await lens('Drill again').click();
    await editor.press(/^Run$/);
    await expect
      .poll(() => marked('skillgauge drill'), patiently)
      .toEqual([[expect.any(Number), expect.stringContaining('followed in 0 of 1 run')]]);
    await editor.screenshot('drill-ignored');
  });

  test('has a model review the skill, and sees its finding until the words are corrected', async () => {
    const finding = { kind: 'contradicts-script', quote: 'total.sh --reload', other: '!= --refresh' };
    editor.model.script = () => JSON.stringify({ findings: [{ ...finding, message: 'The flag is --refresh.' }] });
    await editor.command('workbench.action.focusFirstEditorGroup');
    await editor.palette('Review This Skill');
    await editor.press(/^Review$/);
    const reviewed = () => marked('skillgauge review');
    await expect.poll(reviewed, patiently).toEqual([[expect.any(Number), "A model's finding: The flag is --refresh."]]);
    await editor.screenshot('review');
    await editor.command('workbench.action.focusFirstEditorGroup');
    await editor.command('undo');
    await expect.poll(reviewed, patiently).toEqual([]);
  });
});
