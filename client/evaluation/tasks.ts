import type { ExtensionContext } from 'vscode';
import { evidenceChanged } from '../app/requests';
import { type CliCall, isTaskEnding, runCli } from '../cli-task';
import type { SkillLocation } from '../current-skill';
import { t } from '../locale';
import { saveEdits } from '../saving';
import { requireTrust } from '../trust';

/** A skill, and the means to run the command line on it. */
export interface Subject {
  context: ExtensionContext;
  skill: SkillLocation;
}

const busy = new Map<string, Promise<unknown>>();

export function callOn({ skill }: Subject, command: string, ...args: string[]): CliCall {
  return { args: [command, skill.file, ...args], cwd: skill.folder };
}

/** For a command that only reads what is stored, and so is allowed in an untrusted workspace. */
export function reading(subject: Subject, command: string, ...args: string[]): CliCall {
  return { ...callOn(subject, command, ...args), runsNothing: true };
}

export async function printed({ context }: Subject, call: CliCall, format: string): Promise<string> {
  return (await runCli(context, { ...call, args: [...call.args, '--format', format] })).stdout;
}

/** Work that costs runs: in a trusted workspace, on the saved text, and once at a time for a skill. */
export async function measuring<Result>({ skill }: Subject, work: () => Promise<Result>): Promise<Result> {
  requireTrust();
  if (isTaskEnding()) await busy.get(skill.file)?.catch(() => {});
  if (busy.has(skill.file)) {
    throw new Error(
      t(
        `${skill.name} is being measured already. Wait for that, or cancel it.`,
        `${skill.name} 正在测量中。请等待完成，或先取消。`,
      ),
    );
  }
  const task = saveEdits(skill.folder)
    .then(work)
    .finally(() => {
      busy.delete(skill.file);
      evidenceChanged.fire();
    });
  busy.set(skill.file, task);
  return task;
}
