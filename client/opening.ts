import { type Command, commands, Range, Uri } from 'vscode';
import { t } from './locale';

/** The command that opens a file. With no line, the cursor stays where the author left it. */
export function opening(file: string, line = 1): Command {
  const options = line > 1 ? [{ selection: new Range(line - 1, 0, line - 1, 0) }] : [];
  return { command: 'vscode.open', title: t('Open', '打开'), arguments: [Uri.file(file), ...options] };
}

export async function openAt(file: string, line: number): Promise<void> {
  const { command, arguments: args = [] } = opening(file, line);
  await commands.executeCommand(command, ...args);
}
