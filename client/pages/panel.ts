import { randomUUID } from 'node:crypto';
import { type Disposable, type WebviewPanel, window } from 'vscode';
import { showingErrors } from '../command';
import { onSkillsChanged } from '../skill-changes';
import { pageColumn } from './column';
import { PAGE_SCRIPT } from './script';

export interface Page {
  /** A page with the id of one that is open takes its place. */
  id: string;
  title: string;
  /** A document from `page()` in `evaluation/reports/page.ts`. */
  html: string;
  /** What its `actionButton`s do, by name. A page can do nothing else. */
  actions?: Record<string, (...args: string[]) => unknown>;
  /** By default the reader stays where they were. `false` for other content, which is read from the top. */
  keepsPlace?: boolean;
  /** Gives the page anew, for one whose figures change with the skills. */
  redraw?(): Promise<string>;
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

/** Draws a page again when the skills change: at once if it is in view, else when it next is. */
function keepCurrent(id: string, panel: WebviewPanel): Disposable {
  let [isOutdated, isDrawing] = [false, false];
  const catchUp = async (): Promise<void> => {
    const page = open.get(id)?.page;
    if (!page?.redraw || !isOutdated || isDrawing || !panel.visible) return;
    [isOutdated, isDrawing] = [false, true];
    // A file that is being edited may be faulty for a moment, and is reported where it is written.
    const html = await page.redraw().catch(() => page.html);
    isDrawing = false;
    if (open.get(id)?.page === page && html !== page.html) {
      page.html = html;
      panel.webview.html = withScript({ ...page, keepsPlace: true });
    }
    await catchUp();
  };
  panel.onDidChangeViewState(catchUp);
  return onSkillsChanged(() => {
    isOutdated = true;
    void catchUp();
  });
}

function createPanel({ id, title }: Page): WebviewPanel {
  const panel = window.createWebviewPanel('skillgauge.page', title, pageColumn(), {
    enableScripts: true,
    enableForms: false,
    enableFindWidget: true,
    retainContextWhenHidden: true,
    localResourceRoots: [],
  });
  const redrawing = keepCurrent(id, panel);
  panel.onDidDispose(() => {
    open.delete(id);
    redrawing.dispose();
  });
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
