import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import { type Editor, hasEditor, startEditor } from './support/editor';

describe.skipIf(!hasEditor)('an editor whose display language is Chinese', () => {
  let editor: Editor;
  beforeAll(async () => {
    editor = await startEditor({ fixtures: 'examples', locale: 'zh-cn' });
  });
  afterAll(() => editor?.stop());

  test('hears Chinese from the manifest, the client, the server and the command line', async () => {
    await editor.open('publish-docs/SKILL.md', 'ppropriate');
    await editor.statusBar(/结构 \d+\/65/).waitFor();
    await editor.showQuickFix('在此处忽略 vague-wording');
    await editor.page.keyboard.press('Escape');
    await editor.palette('查看百分制得分');
    expect(await editor.webview().locator('h1').innerText()).toBe('publish-docs：得分');
  });
});
