import { execSync } from 'node:child_process';
import { statSync } from 'node:fs';
import { join, relative } from 'node:path';
import { hasEditor, startEditor } from '../test/editor/support/editor';
import { duration, quantile, type Row } from './measure';
import { corpus, sampleSkills } from './samples';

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

/** The scan runs in another process, so it can delay typing only by using up the cores. */
async function typingDuringScan(): Promise<Row> {
  const editor = await startEditor({ fixtures: corpus });
  const file = join(editor.folder, relative(corpus, sampleSkills().median));
  const [idle = [], busy = []] = await editor
    .run(async (vscode, file) => {
      const { document, edit } = await vscode.window.showTextDocument(vscode.Uri.file(file));
      const type = async (): Promise<number[]> => {
        const times: number[] = [];
        for (let count = 0; count < 100; count++) {
          await new Promise((resolve) => setTimeout(resolve, 30));
          const start = performance.now();
          await edit((builder) => builder.insert(document.positionAt(Number.MAX_SAFE_INTEGER), 'a'));
          times.push(performance.now() - start);
        }
        return times;
      };
      await new Promise((resolve) => setTimeout(resolve, 10_000));
      // Opening any view takes the window some time, so the control opens one too.
      void vscode.commands.executeCommand('workbench.view.search');
      const before = await type();
      void vscode.commands.executeCommand('workbench.view.extension.skillgauge');
      return [before, await type()];
    }, file)
    .finally(editor.stop);
  const [idleMs, busyMs] = [quantile(idle, 0.95), quantile(busy, 0.95)];
  return {
    work: 'An edit in the real editor while the Skills view scans the corpus',
    result: `p95 ${duration(busyMs)}: ${(busyMs / idleMs).toFixed(1)}× the ${duration(idleMs)} with no scan`,
    target: '1.5×',
    met: busyMs <= 1.5 * idleMs,
  };
}

export async function extensionRows(): Promise<Row[]> {
  execSync('npm run package', { stdio: 'ignore' });
  const megabytes = statSync('skillgauge.vsix').size / 1e6;
  const size = { work: 'The .vsix', result: `${megabytes.toFixed(2)} MB`, target: '≤ 3 MB', met: megabytes <= 3 };
  return hasEditor ? [await activation(), await typingDuringScan(), size] : [size];
}
