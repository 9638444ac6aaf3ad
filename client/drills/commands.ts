import { Uri, window } from 'vscode';
import type { DrillRequest } from '../../app/drills/drill';
import type { ResponseOf } from '../../app/requests';
import { read, run, type TaskOptions } from '../app/requests';
import { showingErrors, tell } from '../command';
import { ensure } from '../evaluation/drafting';
import { measuring, runRequest, type SkillContext } from '../evaluation/tasks';
import { t } from '../locale';
import { showPage } from '../pages/panel';
import { saveEdits } from '../saving';

type Choice = Pick<DrillRequest, 'line' | 'withoutLine' | 'resume'>;

async function offerToResume(subject: SkillContext, choice: Choice): Promise<void> {
  const message = t('Some runs of the drills did not finish.', '部分演练运行未能完成。');
  if (await window.showWarningMessage(message, t('Resume', '继续')))
    await showingErrors(() => drillAndShow(subject, { ...choice, resume: true }));
}

export async function runDrills(
  subject: SkillContext,
  choice: Choice,
  options?: TaskOptions,
): Promise<ResponseOf<'drill'>> {
  await ensure(subject, 'cases');
  const title = t(`Drilling ${subject.skill.name}`, `正在演练 ${subject.skill.name}`);
  const request = { ...(await runRequest(subject)), ...choice };
  const report = await run(subject.context, 'drill', request, { ...measuring(subject, title), ...options });
  if (!report.isComplete) void offerToResume(subject, choice);
  return report;
}

async function saveAsCase({ context, skill }: SkillContext, line: number): Promise<void> {
  await saveEdits(skill.folder);
  const { file, ids } = await run(context, 'saveDrillsAsCases', { skill: skill.file, line: [line] });
  if (ids.length === 0) return tell(t('The skill has this case already.', '该技能已有此用例。'));
  await window.showTextDocument(Uri.file(file), { preview: false });
}

/** Opens the stored drills, or those of one line. */
export async function showDrills(subject: SkillContext, line?: number): Promise<void> {
  const { context, skill } = subject;
  const redraw = (): Promise<string> => read(context, 'storedDrillsPage', { skill: skill.file, line });
  showPage({
    id: `drills:${skill.file}`,
    title: `${t('Drills', '演练')}: ${skill.name}`,
    html: await redraw(),
    keepsPlace: false,
    redraw,
    actions: {
      drill: (at) => drillAndShow(subject, { line: [Number(at)] }),
      withoutLine: (at) => drillAndShow(subject, { line: [Number(at)], withoutLine: true }),
      save: (at) => saveAsCase(subject, Number(at)),
    },
  });
}

export async function drillAndShow(subject: SkillContext, choice: Choice = {}): Promise<void> {
  await runDrills(subject, choice);
  await showDrills(subject, choice.line?.length === 1 ? choice.line[0] : undefined);
}
