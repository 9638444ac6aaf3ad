import { readFileSync } from 'node:fs';
import { homedir } from 'node:os';
import { join } from 'node:path';
import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import { lessonFile, pushingSkill } from '../lessons/sample';
import { transcript } from '../profile/person';
import { skillgauge } from '../support/cli';
import { writeFiles } from '../support/folder';
import { gitIn } from '../support/repository';
import { type Editor, hasEditor, startEditor } from './support/editor';

const soon = { timeout: 60_000 };

describe.skipIf(!hasEditor)('lessons and the profile in the editor', () => {
  let editor: Editor;
  const remote = () => join(editor.folder, '../remote.git');
  beforeAll(async () => {
    editor = await startEditor({
      files: {
        'ship/SKILL.md': pushingSkill,
        'lessons/rejected.md': lessonFile({ status: 'draft' }),
        'lessons/hint.md': lessonFile({ title: 'Timeout in a hint', status: 'draft' }, { fix: 'Wait.' }),
        'lessons/slow.md': lessonFile({ title: 'Uploads end in a timeout', tags: ['timeout'] }, { fix: 'Split them.' }),
        'lessons/proxy.md': lessonFile(
          { title: '代理导致连接超时' },
          { problem: '安装依赖时超时。', fix: '设置镜像源。' },
        ),
      },
      prepare(folder) {
        gitIn(folder, 'init', '--initial-branch=main');
        gitIn(folder, 'init', '--bare', '../remote.git');
        gitIn(folder, 'config', 'user.name', 'Test');
        gitIn(folder, 'remote', 'add', 'origin', '../remote.git');
        gitIn(folder, 'add', '.');
        gitIn(folder, 'commit', '--message=Start');
        gitIn(folder, 'push', '--set-upstream', 'origin', 'main');
      },
    });
    await editor.open('ship/SKILL.md');
  });
  afterAll(() => editor?.stop());

  test('a search from the palette keeps its ranking, and opens the lesson', async () => {
    await editor.palette('Skillgauge: Search Lessons');
    await editor.page.getByPlaceholder('An error message').fill('timeout');
    await editor.page.getByText('Split them.').waitFor();
    const rows = editor.page.locator('.quick-input-list .monaco-list-row');
    expect(await rows.and(editor.page.locator('[data-index="0"]')).innerText()).toContain('Uploads end in a timeout');
    await editor.screenshot('lesson-ranking');
    await editor.page.getByPlaceholder('An error message').fill('镜像怎么设置');
    await editor.page.getByText('设置镜像源。').waitFor();
    await editor.screenshot('lesson-search');
    await editor.page.keyboard.press('Enter');
    await expect.poll(editor.text, soon).toContain('安装依赖时超时。');
  });

  test('a new lesson is linted live', async () => {
    await editor.palette('Skillgauge: New Lesson');
    await editor.answer('What went wrong', '--force is refused');
    await expect.poll(editor.text, soon).toContain('title: --force is refused');
    const count = () =>
      editor.run((vscode) => vscode.languages.getDiagnostics(vscode.window.activeTextEditor.document.uri).length);
    await expect.poll(count, soon).toBe(3);
  });

  test("a reviewed lesson is shared, and lands in a skill's failure modes", async () => {
    await editor.open('lessons/rejected.md');
    await editor.palette('Skillgauge: Publish This Lesson');
    await editor.press('Publish');
    await editor.notification('Published.').waitFor();
    await editor.palette('Skillgauge: Sync Lessons');
    await editor.notification('In sync with origin/main.').waitFor();
    expect(gitIn(remote(), 'show', 'main:lessons/rejected.md')).toContain('reviewed_by: "Test"');
    await editor.open('ship/SKILL.md');
    const goToFinding = () =>
      editor.run((vscode) => {
        const view = vscode.window.activeTextEditor;
        const all = vscode.languages.getDiagnostics(view.document.uri);
        const found = all.find(({ code }) => code?.value === 'missing-failure-modes');
        if (found) view.selection = new vscode.Selection(found.range.start, found.range.start);
        return Boolean(found);
      });
    await expect.poll(goToFinding, soon).toBe(true);
    await editor.quickFix('failure');
    await expect.poll(editor.text, soon).toContain('git pull --rebase');
    await editor.screenshot('lesson-in-skill');
  });

  test('an insight is approved, traced, and handed to an agent through its hooks', async () => {
    for (const day of ['01', '02']) {
      writeFiles(homedir(), { [`${day}.jsonl`]: transcript(day, 'I prefer tabs.', `2026-01-${day}T09:00:00Z`) });
      await skillgauge(['hook', 'session-end'], {
        input: JSON.stringify({ transcript_path: join(homedir(), `${day}.jsonl`) }),
      });
    }
    await editor.palette('Skillgauge: Show My Profile');
    await editor.pick('Review insights');
    await editor.press('Add');
    await editor.pick('I prefer tabs.');
    await editor.dialog('2026-01-02').waitFor();
    await editor.screenshot('profile-trace');
    await editor.page.keyboard.press('Escape');
    await editor.palette('Skillgauge: Install Agent Hooks');
    await editor.pick('Claude Code');
    await editor.notification('Added both hooks').waitFor();
    expect(readFileSync(join(homedir(), '.claude/settings.json'), 'utf8')).toContain('hook session-start');
  });
});
