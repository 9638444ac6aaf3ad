import { basename, dirname, extname, sep } from 'node:path';
import { Disposable, type ExtensionContext, RelativePattern, type Uri, workspace } from 'vscode';
import type { LibraryListing } from '../../app/library/list';
import { read } from '../app/requests';
import { isSkillFile } from '../current-skill';
import { watch } from '../watching';
import { wholeLibrary } from './scope';
import { skillRows } from './skill-rows';
import { ScannedTree } from './tree';

/** What an evaluation writes as it goes, and what tools keep for themselves. */
const CHURN = /[\\/](?:\.git|node_modules|\.skillgauge[\\/]runs)(?:[\\/]|$)/;

/** A child process scans, so a large library holds up neither typing nor the window. */
export function skillsView(context: ExtensionContext): ScannedTree {
  let folders: string[] | undefined;
  const watchers = new Map<string, Disposable>();
  const onChange = (uri: Uri): void => {
    const path = uri.fsPath;
    if (CHURN.test(path)) return;
    // A folder that is moved gives one event, for itself.
    const mayBeSkill =
      isSkillFile(uri) || extname(path) === '' || /^(ledger\.jsonl|skillgauge\.json)$/.test(basename(path));
    if (mayBeSkill || folders?.some((folder) => `${path}${sep}`.startsWith(folder + sep))) tree.outdate();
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
      const library = await read(context, 'listLibrary', wholeLibrary({ score }), { inBackground: true, token });
      keepWatching(library);
      show(skillRows(library), String(library.skills.length));
    }
  });
  context.subscriptions.push(
    tree,
    new Disposable(() => Disposable.from(...watchers.values()).dispose()),
    workspace.onDidChangeWorkspaceFolders(() => tree.outdate()),
  );
  return tree;
}
