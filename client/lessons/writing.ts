import { type ExtensionContext, Uri, ViewColumn, window } from 'vscode';
import type { FailedRunRequest } from '../../app/lessons/write';
import { read } from '../app/requests';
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

const open = (path: string): unknown => window.showTextDocument(Uri.file(path), { viewColumn: ViewColumn.One });

export async function newLesson(context: ExtensionContext): Promise<void> {
  const folder = await workingFolder();
  const title = await askText({ prompt: t('What went wrong, in one line?', '用一句话说明出了什么问题') });
  await open(await read(context, 'newLesson', { folder, title }));
}

export async function draftLesson(context: ExtensionContext, run?: RunReference): Promise<void> {
  const skill = run?.skillFile ?? (await currentSkill()).file;
  const arm = run?.arm as FailedRunRequest['arm'];
  await open(
    await read(context, 'draftLesson', { skill, id: run?.evaluation, case: run?.caseId, arm, run: run?.number }),
  );
}
