import { execFileSync } from 'node:child_process';
import { statSync } from 'node:fs';
import { join, relative } from 'node:path';
import { globSync } from 'tinyglobby';
import { hasEditor, startEditor } from '../test/editor/support/editor';
import { duration, quantile, type Row, repeats, scratch } from './measure';
import { corpus, sampleSkills } from './samples';

const MAX_MEGABYTES = 12;

/** In an empty window, where nothing else has activated it. Loading the bundle counts. */
async function activation(): Promise<Row> {
  const editor = await startEditor();
  const ms = await editor
    .run(async (vscode) => {
      // Other extensions share this thread, and are still starting.
      await new Promise((resolve) => setTimeout(resolve, 5000));
      const extension = vscode.extensions.getExtension('skillgauge.skillgauge');
      if (!extension || extension.isActive) throw new Error('The extension is absent, or active already.');
      const start = performance.now();
      await extension.activate();
      return performance.now() - start;
    })
    .finally(editor.stop);
  return { work: 'Activation in the real editor', result: duration(ms), target: '< 100 ms', met: ms < 100 };
}

/**
 * The scan runs in another process, so it can delay typing only by using up the cores. VS Code tells an extension of
 * new diagnostics only after a fixed delay, so each edit is timed up to a hover, for which the server checks the text.
 */
async function typingDuringScan(): Promise<Row> {
  const cache = scratch();
  const editor = await startEditor({ fixtures: corpus, env: { SKILLGAUGE_CACHE_DIR: cache } });
  const file = join(editor.folder, relative(corpus, sampleSkills().large));
  const typeWithView = (view: string): Promise<number[]> =>
    editor.run(
      async (vscode, { file, view, edits }) => {
        const { document, edit } = await vscode.window.showTextDocument(vscode.Uri.file(file));
        void vscode.commands.executeCommand(view);
        const times: number[] = [];
        for (let count = 0; count < edits; count++) {
          await new Promise((resolve) => setTimeout(resolve, 30));
          const [start, end] = [performance.now(), document.positionAt(Number.MAX_SAFE_INTEGER)];
          await edit((builder) => builder.insert(end, count % 6 ? 'a' : ' '));
          await vscode.commands.executeCommand('vscode.executeHoverProvider', document.uri, end);
          times.push(performance.now() - start);
        }
        return times;
      },
      { file, view, edits: repeats(100) },
    );
  try {
    // The first round warms the window and the server up. Opening any view takes time, so the control opens one too.
    await typeWithView('workbench.view.explorer');
    const idleMs = quantile(await typeWithView('workbench.view.search'), 0.95);
    const busyMs = quantile(await typeWithView('workbench.view.extension.skillgauge'), 0.95);
    const linted = globSync('lint/*', { cwd: cache }).length;
    return {
      work: "An edit and the server's answer in the real editor, 28 KB skill, while the Skills view scans the corpus",
      result: `p95 ${duration(busyMs)}: ${(busyMs / idleMs).toFixed(1)}× the ${duration(idleMs)} with no scan; ${linted} linted meanwhile`,
      target: '1.5×',
      met: busyMs <= 1.5 * idleMs,
    };
  } finally {
    await editor.stop();
  }
}

function packageSize(): Row {
  const vsix = join(scratch(), 'skillgauge.vsix');
  execFileSync(process.execPath, ['scripts/package.mjs', vsix], { stdio: 'ignore' });
  const megabytes = statSync(vsix).size / 1e6;
  const result = `${megabytes.toFixed(1)} MB`;
  return { work: 'The .vsix', result, target: `${MAX_MEGABYTES} MB`, met: megabytes <= MAX_MEGABYTES };
}

export async function extensionRows(): Promise<Row[]> {
  return hasEditor ? [await activation(), await typingDuringScan(), packageSize()] : [packageSize()];
}
