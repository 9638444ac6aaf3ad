import { dirname, sep } from 'node:path';
import { Disposable, type ExtensionContext, RelativePattern, type Uri, workspace } from 'vscode';
import type { LibraryListing } from '../../app/library/list';
import { read } from '../app/requests';
import { unfinishedJobs } from '../jobs/unfinished';
import { bearsOnLibrary, CHURN } from '../skill-changes';
import { watch } from '../watching';
import { wholeLibrary } from './scope';
import { attentionBadge, skillRows } from './skill-rows';
import { ScannedTree } from './tree';

/** A child process scans, so a large library holds up neither typing nor the window. */
export function skillsView(context: ExtensionContext): ScannedTree {
  let folders: string[] | undefined;
  const watchers = new Map<string, Disposable>();
  const onChange = (uri: Uri): void => {
    const path = uri.fsPath;
    if (CHURN.test(path)) return;
    if (bearsOnLibrary(uri) || folders?.some((folder) => `${path}${sep}`.startsWith(folder + sep))) tree.outdate();
  };
  const keepWatching = ({ skills, drafts }: LibraryListing): void => {
    folders = [...skills, ...drafts].map(({ file }) => dirname(file));
    for (const parent of skills.filter(({ place }) => place === 'user').map(({ file }) => dirname(dirname(file)))) {
      if (!watchers.has(parent)) watchers.set(parent, watch(new RelativePattern(parent, '**'), onChange));
    }
  };
  const tree = new ScannedTree('skillgauge.skills', async (show, token) => {
    if (!watchers.has('')) watchers.set('', watch('**', onChange));
    // The first lint of a large library takes a while, so its skills are shown before their scores.
    for (const score of folders ? [true] : [false, true]) {
      const library = await read(
        context,
        'listLibrary',
        { ...wholeLibrary({ score }), interrupted: true },
        { inBackground: true, token },
      );
      keepWatching(library);
      const jobs = unfinishedJobs(context);
      show(skillRows(library, jobs), { summary: String(library.skills.length), badge: attentionBadge(library, jobs) });
    }
  });
  context.subscriptions.push(
    tree,
    new Disposable(() => Disposable.from(...watchers.values()).dispose()),
    workspace.onDidChangeWorkspaceFolders(() => tree.outdate()),
  );
  return tree;
}
