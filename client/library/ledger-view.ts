import { type ExtensionContext, workspace } from 'vscode';
import { read } from '../app/requests';
import { workspaceRoots } from '../folders';
import { watch } from '../watching';
import { ledgerRows } from './ledger-rows';
import { ScannedTree } from './tree';

export function ledgerView(context: ExtensionContext): ScannedTree {
  const tree = new ScannedTree('skillgauge.ledger', async (show, token) =>
    show(ledgerRows(await read(context, 'listLedger', { folders: workspaceRoots() }, { token, inBackground: true }))),
  );
  context.subscriptions.push(
    tree,
    watch('**/.skillgauge/**/ledger.jsonl', () => tree.outdate()),
    workspace.onDidChangeWorkspaceFolders(() => tree.outdate()),
  );
  return tree;
}
