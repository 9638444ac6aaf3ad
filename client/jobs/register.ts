import type { ExtensionContext } from 'vscode';
import { registerCommand } from '../command';
import { showDrillJob } from '../drills/commands';
import { showBatchJob } from '../evaluation/batch';
import { showStudyJob } from '../evaluation/pages';
import { showImprovementJob } from '../improvement/register';
import { forgetJob, type Job, type JobName, RESUME_COMMAND } from './unfinished';

type Show<Name extends JobName> = (context: ExtensionContext, job: Job<Name>) => Promise<void>;

/** Each runs its job, and shows the result. */
const SHOW: { [Name in JobName]: Show<Name> } = {
  drill: showDrillJob,
  measureSections: showStudyJob,
  measureTriggers: showStudyJob,
  evaluateBatchWithPage: showBatchJob,
  improveSkills: showImprovementJob,
};

/** Both commands take a job's row in the Skills view. */
export function registerJobs(context: ExtensionContext): void {
  registerCommand(context, RESUME_COMMAND, <Name extends JobName>({ subject }: { subject: Job<Name> }) =>
    SHOW[subject.name](context, subject),
  );
  registerCommand(context, 'skillgauge.forgetJob', ({ subject }: { subject: Job }) => forgetJob(context, subject));
}
