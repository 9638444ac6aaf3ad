import { cpSync, mkdirSync, mkdtempSync, realpathSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import { writeFiles } from '../../support/folder';
import { hasCodeServer, openCodeServer } from './code-server';
import { listenForCompanion, type ModelScript } from './companion';
import { openDesktop } from './desktop';
import { workbench } from './workbench';

const isDesktop = process.env.SKILLGAUGE_TEST_EDITOR === 'desktop';

/** In CI a missing editor is a failure, never a skip. */
export const hasEditor = isDesktop || hasCodeServer || Boolean(process.env.CI);

if (!hasEditor) console.warn('.cache/code-server is absent, so the editor tests are skipped. See .ci/install-tools.');

export interface EditorOptions {
  /** A folder to copy into the workspace, such as `examples`. */
  fixtures?: string;
  /** Files to write into the workspace, after the copy. */
  files?: Record<string, string | Uint8Array>;
  /** Runs on the workspace's folder before the window opens: the place for `git init` or a link. */
  prepare?: (folder: string) => unknown;
  /** Subfolders to open as a multi-root workspace. With an empty list no folder is open. */
  roots?: string[];
  /** User settings. */
  settings?: Record<string, unknown>;
  /** `false` opens the workspace in Restricted Mode. */
  trusted?: boolean;
  /** The replies of the chat model `fake/scripted`. Without it, `vscode.lm` has no model. */
  model?: ModelScript;
  toolCalling?: boolean;
  /** VS Code's display language, such as `zh-cn`. Its own words stay English. */
  locale?: string;
  /** Added to the extension host's environment. */
  env?: Record<string, string>;
}

const quietWindow = {
  'workbench.startupEditor': 'none',
  'workbench.secondarySideBar.defaultVisibility': 'hidden',
  'workbench.welcomePage.walkthroughs.openOnInstall': false,
  'chat.disableAIFeatures': true,
  // On the desktop these would be the system's own, which no test can reach.
  'window.dialogStyle': 'custom',
  'files.simpleDialog.enable': true,
  'files.autoSave': 'off',
  'remote.autoForwardPorts': false,
  'editor.minimap.enabled': false,
  // With no GPU, whatever moves takes a core.
  'editor.cursorBlinking': 'solid',
  'workbench.reduceMotion': 'on',
  'git.openRepositoryInParentFolders': 'never',
  'security.workspace.trust.startupPrompt': 'never',
};

/** Spinners and progress bars move whatever the settings say. */
const STILL = '*, ::before, ::after { animation: none !important; }';

const themes = {
  light: ['Light Modern', 'vs'],
  dark: ['Dark Modern', 'vs-dark'],
  'high-contrast': ['Default High Contrast', 'hc-black'],
  'high-contrast-light': ['Default High Contrast Light', 'hc-light'],
} as const;

/** VS Code speaks only a language that has a pack, but one that translates nothing will do. */
function installLanguagePack(dataFolder: string, locale: string) {
  const translations = { vscode: join(dataFolder, 'main.i18n.json') };
  // The window asks which extension the pack came from. Without one, its scan fails in silence and finds no extensions.
  const extensions = [{ extensionIdentifier: { id: 'skillgauge-tests.companion' }, version: '1.0.0' }];
  writeFiles(dataFolder, {
    'main.i18n.json': JSON.stringify({ contents: {} }),
    'languagepacks.json': JSON.stringify({ [locale]: { hash: 'empty', extensions, translations } }),
  });
}

/** Lays out a workspace and opens a window on it. */
async function launch(options: EditorOptions) {
  const { fixtures, files = {}, roots, locale, trusted = true, toolCalling = true } = options;
  const scratch = realpathSync(mkdtempSync(join(tmpdir(), 'editor-')));
  const folder = join(scratch, 'my skills');
  mkdirSync(folder);
  if (fixtures) cpSync(fixtures, folder, { recursive: true });
  writeFiles(folder, files);
  await options.prepare?.(folder);
  writeFiles(scratch, {
    'data/User/settings.json': JSON.stringify({ ...quietWindow, ...options.settings }),
    'roots.code-workspace': JSON.stringify({ folders: roots?.map((root) => ({ path: join(folder, root) })) }),
  });

  if (locale) installLanguagePack(join(scratch, 'data'), locale);

  const socket = join(scratch, 'socket');
  const companion = listenForCompanion(socket, options.model);
  const flags = [...(trusted ? ['--disable-workspace-trust'] : []), ...(locale ? ['--locale', locale] : [])];
  const severalOrNone = roots?.length ? { workspace: join(scratch, 'roots.code-workspace') } : {};
  const [{ page, stop }] = await Promise.all([
    (isDesktop ? openDesktop : openCodeServer)({
      dataFolder: join(scratch, 'data'),
      target: roots ? severalOrNone : { folder },
      flags,
      env: {
        SKILLGAUGE_TEST_SOCKET: socket,
        ...(options.model && { SKILLGAUGE_TEST_MODEL: JSON.stringify({ toolCalling }) }),
        ...options.env,
      },
    }),
    companion.nextConnection(),
  ]);
  page.setDefaultTimeout(90_000);
  await page.addStyleTag({ content: STILL });
  return {
    page,
    folder,
    companion,
    async stop() {
      await stop();
      companion.close();
      rmSync(scratch, { recursive: true, force: true, maxRetries: 5 });
    },
  };
}

/** A real VS Code with the packaged extension installed. Start one in `beforeAll`, and `stop` it in `afterAll`. */
export async function startEditor(options: EditorOptions = {}) {
  const { page, folder, companion, stop } = await launch(options);
  const { run, model } = companion;
  return {
    ...workbench(page),
    page,
    /** The workspace's absolute path. */
    folder,
    run,
    model,
    stop,
    async reload() {
      await Promise.all([companion.nextConnection(), page.reload()]);
      await page.addStyleTag({ content: STILL });
    },
    /** Opens a file of the workspace, with the cursor at the start of some text in it. */
    open: (path: string, at = '') =>
      run(
        async (vscode, { file, at }) => {
          const document = await vscode.workspace.openTextDocument(file);
          const cursor = document.positionAt(document.getText().indexOf(at));
          await vscode.window.showTextDocument(document, { selection: new vscode.Range(cursor, cursor) });
        },
        { file: resolve(folder, path), at },
      ),
    /** The active editor's text, saved or not. */
    text: () => run((vscode) => vscode.window.activeTextEditor?.document.getText()),
    /** Runs a command by its id, and resolves when it ends: after its questions are answered. */
    command: (id: string, ...args: unknown[]) =>
      run((vscode, { id, args }) => vscode.commands.executeCommand(id, ...args), { id, args }),
    /** Changes a user setting. */
    configure: (key: string, value: unknown) =>
      run((vscode, { key, value }) => vscode.workspace.getConfiguration().update(key, value, true), { key, value }),
    async theme(kind: keyof typeof themes) {
      const [name, className] = themes[kind];
      await this.configure('workbench.colorTheme', name);
      await page.locator(`.monaco-workbench.${className}`).waitFor();
    },
  };
}

export type Editor = Awaited<ReturnType<typeof startEditor>>;
