import { randomUUID } from 'node:crypto';
import { dirname, join, posix } from 'node:path';
import { commands, Uri, window, workspace } from 'vscode';
import type { OpenedFile } from '../../app/evaluation/output-file';
import type { Arm } from '../../evaluation/records/evaluation';
import { read } from '../app/requests';
import { saveFile } from '../app/save-file';
import type { SkillContext } from './tasks';

/** A run's case, arm and number, and a file's path, as a report's button gives them. */
type Address = string[];

function fetchFile(
  { context, skill }: SkillContext,
  id: string,
  [caseId = '', arm, run, path = '']: Address,
): Promise<OpenedFile> {
  return read(context, 'readOutputFile', {
    skill: skill.file,
    id,
    case: caseId,
    arm: arm as Arm,
    run: Number(run),
    path,
  });
}

const nameOf = ([, , , path = '']: Address): string => posix.basename(path.replaceAll('\\', '/'));

async function saveCopy({ context, skill }: SkillContext, address: Address, { base64 }: OpenedFile): Promise<void> {
  // Beside the skill and not in it, where the copy would become part of what is measured.
  const target = await window.showSaveDialog({ defaultUri: Uri.file(join(dirname(skill.folder), nameOf(address))) });
  if (target) await saveFile(context, target, Buffer.from(base64, 'base64'));
}

export async function saveOutputFile(subject: SkillContext, id: string, address: Address): Promise<void> {
  await saveCopy(subject, address, await fetchFile(subject, id, address));
}

/** Text opens read-only and off the disk, so that no preview renders it and no tool takes it for the project's own. */
export async function openOutputFile(subject: SkillContext, id: string, address: Address): Promise<void> {
  const file = await fetchFile(subject, id, address);
  const { text, image, base64 } = file;
  if (image) {
    const copy = Uri.joinPath(subject.context.globalStorageUri, `output.${posix.basename(image)}`);
    await workspace.fs.writeFile(copy, Buffer.from(base64, 'base64'));
    await commands.executeCommand('vscode.open', copy);
  } else if (text === undefined) await saveCopy(subject, address, file);
  else {
    const scheme = `skillgauge-${randomUUID()}`;
    const provider = { provideTextDocumentContent: () => text };
    subject.context.subscriptions.push(workspace.registerTextDocumentContentProvider(scheme, provider));
    await window.showTextDocument(Uri.from({ scheme, path: `/${nameOf(address)}.txt` }));
  }
}
