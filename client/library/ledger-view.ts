import { type ExtensionContext, workspace } from 'vscode';
import type { Overview } from '../../library/ledger/overview';
import { type CliCall, runCliJson } from '../cli-task';
import { workspaceRoots } from '../folders';
import { watch } from '../watching';
import { ledgerRows } from './ledger-rows';
import { ScannedTree } from './tree';

export async function readOverview(
  context: ExtensionContext,
  scan?: Pick<CliCall, 'token' | 'inBackground'>,
): Promise<Overview> {
  const roots = workspaceRoots();
  const [cwd] = roots;
  if (!cwd) return { entries: [], credit: [], changes: [], skipped: [], unshared: 0 };
  return runCliJson(context, { args: ['ledger', 'list', ...roots], cwd, runsNothing: true, ...scan });
}

export function ledgerView(context: ExtensionContext): ScannedTree {
  const tree = new ScannedTree('skillgauge.ledger', async (show, token) =>
    show(ledgerRows(await readOverview(context, { token, inBackground: true }))),
  );
  context.subscriptions.push(
    tree,
    watch('**/.skillgauge/**/ledger.jsonl', () => tree.outdate()),
    workspace.onDidChangeWorkspaceFolders(() => tree.outdate()),
  );
  return tree;
}
