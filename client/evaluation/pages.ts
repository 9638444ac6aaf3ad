import { commands, type ExtensionContext, Uri, window } from 'vscode';
import type { Arm } from '../../evaluation/records/evaluation';
import { evidenceChanged, read, run } from '../app/requests';
import { skillAt } from '../current-skill';
import { askText } from '../input';
import { type Job, runJob } from '../jobs/unfinished';
import { t } from '../locale';
import { type Page, showPage } from '../pages/panel';
import { ensure } from './drafting';
import { continueEvaluation, evaluate, regrade, retry, runEvaluation } from './evaluate';
import { exportReport } from './export';
import { pastEvaluations, pickEvaluation, pickPair } from './history';
import { openOutputFile, saveOutputFile } from './output-files';
import { measuring, runRequest, type SkillContext } from './tasks';

type Actions = NonNullable<Page['actions']>;

/** A skill has one panel of each kind. Every page may lead to any other. */
function show(subject: SkillContext, kind: string, title: string, html: string, own: Partial<Page> = {}): void {
  const { file, name } = subject.skill;
  const actions: Actions = {
    evaluate: () => evaluateAndShow(subject),
    report: (id) => showReport(subject, id),
    scorecard: () => showScorecard(subject),
    judge: () => reviewArchitecture(subject),
    sections: () => measureSections(subject),
    triggers: () => testTriggers(subject),
    ...own.actions,
  };
  showPage({ id: `${kind}:${file}`, title: `${title}: ${name}`, html, keepsPlace: false, ...own, actions });
}

async function overrule(
  subject: SkillContext,
  id: string,
  [caseId = '', arm, number, grade, to]: string[],
): Promise<void> {
  const note = await askText({
    title:
      to === 'pass'
        ? t('Overrule this grade to a pass', '把这项评分改判为通过')
        : t('Overrule this grade to a fail', '把这项评分改判为未通过'),
    prompt: t(
      'Why? The report keeps your note beside the first grade. It may be empty.',
      '原因是什么？报告会把备注和原评分一并保留。可以留空。',
    ),
    optional: true,
  });
  const address = { case: caseId, arm: arm as Arm, run: Number(number), grade: Number(grade) || undefined };
  await run(subject.context, 'overrule', {
    skill: subject.skill.file,
    id,
    ...address,
    to: to === 'pass' ? 'pass' : 'fail',
    note: note || undefined,
  });
  await showReport(subject, id, true);
  evidenceChanged.fire();
}

export async function showReport(subject: SkillContext, id: string, keepsPlace = false): Promise<void> {
  const redraw = (): Promise<string> =>
    read(subject.context, 'renderedReport', { skill: subject.skill.file, id, format: 'html', inEditor: true });
  const actions: Actions = {
    more: async () => showReport(subject, await continueEvaluation(subject, id, 'more')),
    resume: () => resumeAndShow(subject, id),
    fresh: async () =>
      showReport(subject, await runEvaluation(subject, { ...(await runRequest(subject)), fresh: true })),
    retry: async () => showReport(subject, await retry(subject, id)),
    regrade: () => regradeAndShow(subject, id),
    export: () => exportReport(subject, id),
    compare: () => compareEvaluations(subject, id),
    openFile: (...address) => openOutputFile(subject, id, address),
    saveFile: (...address) => saveOutputFile(subject, id, address),
    overrule: (...address) => overrule(subject, id, address),
    trace: () => commands.executeCommand('skillgauge.trace', subject.skill.file),
    lesson: (caseId, arm, number) =>
      commands.executeCommand('skillgauge.draftLesson', {
        skillFile: subject.skill.file,
        evaluation: id,
        caseId,
        arm,
        number: Number(number),
      }),
  };
  show(subject, 'report', t('Evaluation', '评估'), await redraw(), { actions, keepsPlace, redraw });
}

export async function evaluateAndShow(subject: SkillContext): Promise<void> {
  await showReport(subject, await evaluate(subject));
}

export async function resumeAndShow(subject: SkillContext, id?: string): Promise<void> {
  await showReport(subject, await (id ? continueEvaluation(subject, id, 'resume') : evaluate(subject)));
}

export async function regradeAndShow(subject: SkillContext, id?: string): Promise<void> {
  await showReport(subject, await regrade(subject, id));
}

export async function showPastEvaluation(subject: SkillContext, id?: string): Promise<void> {
  if (id) return showReport(subject, id);
  const all = await pastEvaluations(subject);
  const { name, file } = subject.skill;
  if (all.length > 0)
    return showReport(subject, (await pickEvaluation(all, t(`Evaluations of ${name}`, `${name} 的评估`))).id);
  const message = t('No evaluation of this skill is stored on this machine.', '本机没有保存该技能的评估。');
  if (await window.showInformationMessage(message, t('Evaluate', '评估')))
    await commands.executeCommand('skillgauge.evaluate', Uri.file(file));
}

export async function compareEvaluations(subject: SkillContext, id?: string): Promise<void> {
  const [older, newer] = await pickPair(subject, id);
  const redraw = (): Promise<string> =>
    read(subject.context, 'comparePage', { skill: subject.skill.file, older, newer });
  show(subject, 'comparison', t('Comparison', '比较'), await redraw(), { redraw });
}

export async function showScorecard(subject: SkillContext): Promise<void> {
  const redraw = (): Promise<string> => read(subject.context, 'scorePage', { skill: subject.skill.file });
  show(subject, 'score', t('Score', '得分'), await redraw(), { redraw });
}

export async function reviewArchitecture(subject: SkillContext): Promise<void> {
  const title = `${t('Score', '得分')}: ${subject.skill.name}`;
  await run(subject.context, 'askPanel', await runRequest(subject), measuring(subject, title));
  await showScorecard(subject);
}

type Study = 'measureSections' | 'measureTriggers';

const studyTitle = (name: Study): string =>
  name === 'measureSections' ? t('Sections', '各节') : t('Triggers', '触发测试');

export async function showStudyJob(context: ExtensionContext, job: Job<Study>): Promise<void> {
  const { name, request } = job;
  const { page } = await runJob(context, job, (study) =>
    'result' in study ? !study.result.withheld : study.isComplete,
  );
  const note = t('The skill or its cases have changed since this was measured.', '测量之后，技能或其用例已有改动。');
  const redraw = async (): Promise<string> => {
    const { sections, triggers } = await read(context, 'scorecardOf', { skill: request.skill });
    const isStale = (name === 'measureSections' ? sections : triggers)?.stale;
    return isStale ? page.replace('</h1>', `</h1><p class="callout warn">${note}</p>`) : page;
  };
  show({ context, skill: skillAt(request.skill) }, name, studyTitle(name), page, { redraw });
}

async function study(subject: SkillContext, name: Study, rivals?: boolean): Promise<void> {
  const { context, skill } = subject;
  const request = { ...(await runRequest(subject)), rivals };
  await showStudyJob(context, { name, request, title: `${studyTitle(name)}: ${skill.name}`, folder: skill.folder });
}

export async function measureSections(subject: SkillContext): Promise<void> {
  await ensure(subject, 'cases');
  await study(subject, 'measureSections');
}

export async function testTriggers(subject: SkillContext): Promise<void> {
  await ensure(subject, 'triggers');
  await study(subject, 'measureTriggers');
}

export async function testTriggersWithRivals(subject: SkillContext): Promise<void> {
  await ensure(subject, 'triggers');
  await study(subject, 'measureTriggers', true);
}
