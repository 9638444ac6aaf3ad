import { mkdirSync } from 'node:fs';
import { dirname, resolve } from 'node:path';
import type { Locator, Page } from 'playwright-core';

/** What a person does in the window, by keyboard and mouse. */
export function workbench(page: Page) {
  const row = (list: string, hasText: string | RegExp) => page.locator(`${list} .monaco-list-row`, { hasText }).first();
  const input = page.locator('.quick-input-box input');

  /** A menu lists what applied when it opened, so it is opened again until the row is there. */
  async function openUntil(open: () => Promise<void>, wanted: Locator) {
    for (let attempt = 0; ; attempt++) {
      await open();
      try {
        return await wanted.waitFor({ timeout: 3000 * (attempt + 1) });
      } catch (error) {
        if (attempt === 6) throw error;
        await page.keyboard.press('Escape');
      }
    }
  }

  const showQuickFix = (title: string | RegExp) =>
    openUntil(() => page.keyboard.press('Control+.'), row('.action-widget', title));

  return {
    /** Runs a command from the palette, by its title. */
    async palette(title: string) {
      const search = async () => {
        await page.keyboard.press('F1');
        await input.fill(`>${title}`);
      };
      await openUntil(search, row('.quick-input-list', title));
      await row('.quick-input-list', title).click();
    },
    /** Chooses from the quick pick that is open, or about to open. */
    pick: (label: string | RegExp) => row('.quick-input-list', label).click(),
    /** Answers the input box that shows this text in its title or prompt. */
    async answer(prompt: string | RegExp, text: string) {
      await page.locator('.quick-input-widget', { hasText: prompt }).waitFor();
      await input.fill(text);
      await page.keyboard.press('Enter');
    },
    /** Presses a button in a dialog or a notification. */
    press: (name: string | RegExp) =>
      page.locator('.monaco-dialog-box, .notifications-toasts').getByRole('button', { name }).first().click(),
    /** Presses a button that a tree's row shows under the mouse. A redraw may move the row away, so it tries again. */
    async pressInRow(treeRow: Locator, name: string) {
      const button = treeRow.getByRole('button', { name });
      for (let attempt = 0; ; attempt++) {
        // The tooltip of the row that has come under the mouse would cover this one.
        await page.mouse.move(0, 0);
        await treeRow.hover();
        try {
          return await button.click({ timeout: 5000 * (attempt + 1) });
        } catch (error) {
          if (attempt === 4) throw error;
        }
      }
    },
    dialog: (hasText: string | RegExp) => page.locator('.monaco-dialog-box', { hasText }),
    notification: (hasText: string | RegExp) => page.locator('.notification-list-item', { hasText }).first(),
    statusBar: (hasText: string | RegExp) => page.locator('.statusbar-item', { hasText }).first(),
    showQuickFix,
    /** Applies a quick-fix at the cursor. */
    async quickFix(title: string | RegExp) {
      await showQuickFix(title);
      const focused = page.locator('.action-widget .monaco-list-row.focused', { hasText: title });
      for (let step = 0; step < 30 && (await focused.count()) === 0; step++) await page.keyboard.press('ArrowDown');
      await page.keyboard.press('Enter');
    },
    /** The page inside the webview that was opened last. */
    webview: () => page.locator('iframe.webview.ready').last().contentFrame().frameLocator('#active-frame'),
    /** Saves `.vscode-test/screenshots/<name>.png`, and returns its path. */
    async screenshot(name: string) {
      const path = resolve('.vscode-test/screenshots', `${name}.png`);
      mkdirSync(dirname(path), { recursive: true });
      await page.screenshot({ path });
      return path;
    },
  };
}
