import { basename } from 'node:path';
import { type ExtensionContext, window, workspace } from 'vscode';
import type { BatchRequest } from '../../app/evaluation/batch/evaluate-batch';
import { run } from '../app/requests';
import { skillAt, workspaceSkills } from '../current-skill';
import { withoutIcons } from '../escaping';
import { chosenRoot, workspaceRoots } from '../folders';
import { answered, askText } from '../input';
import { type Job, runJob } from '../jobs/unfinished';
import { t } from '../locale';
import { showPage } from '../pages/panel';
import { runnerOptions, severalRunners } from '../runners/choice';
import { saveEdits } from '../saving';
import { requireTrust } from '../trust';
import { ensure } from './drafting';
import { showReport } from './pages';
import { runRequest, type SkillContext } from './tasks';

async function pickRevision(context: ExtensionContext, folder: string): Promise<string> {
  const title = t('Compare with which commit or branch?', '与哪个提交或分支比较？');
  const revisions = await run(context, 'listRevisions', { folder });
  const items: { label: string; description?: string; ref?: string }[] = [
    { label: 'HEAD', description: t('the last commit', '最近一次提交'), ref: 'HEAD' },
    ...revisions.map(({ ref, subject }) => ({ label: withoutIcons(ref), description: withoutIcons(subject), ref })),
    { label: t('Another…', '其他…') },
  ];
  return answered(await window.showQuickPick(items, { title, matchOnDescription: true })).ref ?? askText({ title });
}

/** A table of one row would only be a click before its report. */
export async function showBatchJob(context: ExtensionContext, job: Job<'evaluateBatchWithPage'>): Promise<void> {
  const { page, rows } = await runJob(context, job, ({ isComplete }) => isComplete);
  const report = async (index: string): Promise<void> => {
    const row = rows[Number(index)];
    if (row?.id) await showReport({ context, skill: skillAt(row.file) }, row.id);
  };
  if (rows.length === 1 && rows[0]?.id) return report('0');
  showPage({ id: 'batch', title: t('Evaluations', '评估'), html: page, actions: { report }, keepsPlace: false });
}

function evaluateAndShowTable(context: ExtensionContext, request: BatchRequest, folder: string): Promise<void> {
  const [name, { against }] = [basename(folder), request];
  const title = against
    ? t(`Evaluating ${name} against ${against}`, `正在对照 ${against} 评估 ${name}`)
    : t('Evaluating skills', '正在评估技能');
  return showBatchJob(context, { name: 'evaluateBatchWithPage', request, title, folder });
}

/** "Evaluate Against a Commit or Branch". */
export async function evaluateChange(subject: SkillContext): Promise<void> {
  const { context, skill } = subject;
  await ensure(subject, 'cases');
  const against = await pickRevision(context, skill.folder);
  await evaluateAndShowTable(context, { ...(await runRequest(subject)), paths: [skill.file], against }, skill.folder);
}

/** "Evaluate Changed Skills": what a pull request's gate would say. */
export async function evaluateChanged(context: ExtensionContext): Promise<void> {
  const root = await chosenRoot();
  const against = await pickRevision(context, root);
  await evaluateAndShowTable(context, { ...(await runnerOptions(context, root)), paths: [root], against }, root);
}

/** "Evaluate Several Skills or Models". */
export async function evaluateSeveral(context: ExtensionContext): Promise<void> {
  requireTrust();
  const items = (await workspaceSkills()).map((skill) => ({
    label: withoutIcons(skill.name),
    description: workspace.asRelativePath(skill.folder),
    skill,
  }));
  const title = t('Which skills?', '哪些技能？');
  const picked = answered(await window.showQuickPick(items, { title, canPickMany: true, matchOnDescription: true }));
  const { folder } = answered(picked[0]).skill;
  const request = { ...(await severalRunners(context, folder)), paths: picked.map(({ skill }) => skill.file) };
  for (const root of workspaceRoots()) await saveEdits(root);
  await evaluateAndShowTable(context, request, folder);
}
