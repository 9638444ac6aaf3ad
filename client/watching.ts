import { type Disposable, type GlobPattern, type Uri, workspace } from 'vscode';

/** Tells of each file that is created, changed or deleted. */
export function watch(pattern: GlobPattern, onChange: (uri: Uri) => void, { ignoreEdits = false } = {}): Disposable {
  const watcher = workspace.createFileSystemWatcher(pattern, false, ignoreEdits);
  for (const on of [watcher.onDidCreate, watcher.onDidChange, watcher.onDidDelete]) on(onChange);
  return watcher;
}
