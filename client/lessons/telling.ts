import { type ExtensionContext, window } from 'vscode';
import { type CliCall, runCli } from '../cli-task';
import { plainText } from '../escaping';

/** Runs a command whose result is a sentence or two, and shows them. */
export async function runAndTell(context: ExtensionContext, call: CliCall): Promise<void> {
  const { stdout } = await runCli(context, call);
  if (stdout.trim()) void window.showInformationMessage(plainText(stdout.trim()));
}
