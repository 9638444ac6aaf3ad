import { randomUUID } from 'node:crypto';
import { ViewColumn, type WebviewPanel, window } from 'vscode';
import { showingErrors } from '../command';
import { PAGE_SCRIPT } from './script';

export interface Page {
  /** A page with the id of one that is open takes its place. */
  id: string;
  title: string;
  /** A document from `page()` in `evaluation/reports/page.ts`. */
  html: string;
  /** What its `actionButton`s do, by name. A page can do nothing else. */
  actions?: Record<string, (...args: string[]) => unknown>;
  /** By default the reader stays where they last clicked. `false` for other content, which is read from the top. */
  keepsPlace?: boolean;
}

const POLICY = /(<meta http-equiv="Content-Security-Policy" content="default-src 'none';[^"]*)">/;

const open = new Map<string, { panel: WebviewPanel; page: Page }>();

/** The page's own policy forbids every script; this admits ours alone. */
function withScript({ html, keepsPlace = true }: Page): string {
  if (!POLICY.test(html)) throw new Error('A page must come from page(), which gives it a content security policy.');
  const nonce = randomUUID();
  return html.replace(
    POLICY,
    (_, policy) =>
      `${policy}; script-src 'nonce-${nonce}'"><script nonce="${nonce}">const keepsPlace = ${keepsPlace};${PAGE_SCRIPT}</script>`,
  );
}

function createPanel({ id, title }: Page): WebviewPanel {
  const panel = window.createWebviewPanel('skillgauge.page', title, ViewColumn.Beside, {
    enableScripts: true,
    enableForms: false,
    enableFindWidget: true,
    retainContextWhenHidden: true,
    localResourceRoots: [],
  });
  panel.onDidDispose(() => open.delete(id));
  panel.webview.onDidReceiveMessage(({ action, args }: { action: string; args: string[] }) => {
    const actions = open.get(id)?.page.actions ?? {};
    if (Object.hasOwn(actions, action)) void showingErrors(() => actions[action]?.(...args.map(String)));
  });
  return panel;
}

export function showPage(page: Page): void {
  const html = withScript(page);
  const earlier = open.get(page.id)?.panel;
  const panel = earlier ?? createPanel(page);
  open.set(page.id, { panel, page });
  panel.title = page.title;
  panel.webview.html = html;
  earlier?.reveal();
}
