import { dirname } from 'node:path';
import { type ExtensionContext, Uri, ViewColumn, window } from 'vscode';
import { runCliJson } from '../cli-task';
import { currentSkill } from '../current-skill';
import { workingFolder } from '../folders';
import { askText } from '../input';
import { t } from '../locale';

/** One run of a stored evaluation, as a report's button names it. */
export interface RunReference {
  skillFile: string;
  evaluation: string;
  caseId: string;
  arm: string;
  number: number;
}

async function writeAndOpen(context: ExtensionContext, cwd: string, args: string[]): Promise<void> {
  const { path } = await runCliJson<{ path: string }>(context, { args: ['lessons', ...args], cwd, runsNothing: true });
  await window.showTextDocument(Uri.file(path), { viewColumn: ViewColumn.One });
}

export async function newLesson(context: ExtensionContext): Promise<void> {
  const cwd = await workingFolder();
  const title = await askText({ prompt: t('What went wrong, in one line?', '用一句话说明出了什么问题') });
  // The space keeps a title such as `--force fails` from being read as a flag.
  await writeAndOpen(context, cwd, ['new', ` ${title}`]);
}

export async function draftLesson(context: ExtensionContext, run?: RunReference): Promise<void> {
  const file = run?.skillFile ?? (await currentSkill()).file;
  const which = run
    ? [`--id=${run.evaluation}`, `--case=${run.caseId}`, `--arm=${run.arm}`, `--run=${run.number}`]
    : [];
  await writeAndOpen(context, dirname(file), ['draft', file, ...which]);
}
