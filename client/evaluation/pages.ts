import { commands, Uri, window } from 'vscode';
import { evidenceChanged } from '../app/requests';
import { askText } from '../input';
import { t } from '../locale';
import { type Page, showPage } from '../pages/panel';
import { runnerArgs } from '../runners/choice';
import { ensure } from './drafting';
import { evaluate, goOn, retry } from './evaluate';
import { exportReport } from './export';
import { pastEvaluations, pickEvaluation, pickPair } from './history';
import { callOn, measuring, printed, reading, type Subject } from './tasks';

type Actions = NonNullable<Page['actions']>;

/** A skill has one panel of each kind. Every page may lead to any other. */
function show(subject: Subject, kind: string, title: string, html: string, own: Partial<Page> = {}): void {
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

async function overrule(subject: Subject, id: string, [caseId, arm, run, grade, to]: string[]): Promise<void> {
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
  const flags = Object.entries({ id, case: caseId, arm, run, grade, to, note }).filter(([, value]) => value);
  const call = callOn(subject, 'overrule', ...flags.map(([name, value]) => `--${name}=${value}`));
  showReportPage(subject, id, await printed(subject, call, 'html'), true);
  evidenceChanged.fire();
}

function showReportPage(subject: Subject, id: string, html: string, keepsPlace = false): void {
  const actions: Actions = {
    more: async () => showReport(subject, (await goOn(subject, id, '--more')).id),
    resume: async () => showReport(subject, (await goOn(subject, id, '--resume')).id),
    retry: async () => showReport(subject, (await retry(subject, id)).id),
    export: () => exportReport(subject, id),
    compare: () => compareEvaluations(subject, id),
    overrule: (...address) => overrule(subject, id, address),
    lesson: (caseId, arm, number) =>
      commands.executeCommand('skillgauge.draftLesson', {
        skillFile: subject.skill.file,
        evaluation: id,
        caseId,
        arm,
        number: Number(number),
      }),
  };
  show(subject, 'report', t('Evaluation', '评估'), html, { actions, keepsPlace });
}

export async function showReport(subject: Subject, id: string): Promise<void> {
  showReportPage(subject, id, await printed(subject, reading(subject, 'report', `--id=${id}`), 'html'));
}

export async function evaluateAndShow(subject: Subject): Promise<void> {
  await showReport(subject, (await evaluate(subject)).id);
}

export async function showPastEvaluation(subject: Subject, id?: string): Promise<void> {
  if (id) return showReport(subject, id);
  const all = await pastEvaluations(subject);
  const { name, file } = subject.skill;
  if (all.length > 0)
    return showReport(subject, (await pickEvaluation(all, t(`Evaluations of ${name}`, `${name} 的评估`))).id);
  const message = t('No evaluation of this skill is stored on this machine.', '本机没有保存该技能的评估。');
  if (await window.showInformationMessage(message, t('Evaluate', '评估')))
    await commands.executeCommand('skillgauge.evaluate', Uri.file(file));
}

export async function compareEvaluations(subject: Subject, id?: string): Promise<void> {
  const call = reading(subject, 'compare', ...(await pickPair(subject, id)));
  show(subject, 'comparison', t('Comparison', '比较'), await printed(subject, call, 'html'));
}

export async function showScorecard(subject: Subject): Promise<void> {
  show(subject, 'score', t('Score', '得分'), await printed(subject, reading(subject, 'score'), 'html'));
}

/** Runs a command that measures something and prints a page. */
async function study(
  subject: Subject,
  [command, ...args]: [string, ...string[]],
  name: string,
  needs?: 'cases' | 'triggers',
): Promise<void> {
  const html = await measuring(subject, async () => {
    if (needs) await ensure(subject, needs);
    const runner = await runnerArgs(subject.context, subject.skill.folder);
    return printed(
      subject,
      { ...callOn(subject, command, ...args, ...runner), title: `${name}: ${subject.skill.name}` },
      'html',
    );
  });
  show(subject, command, name, html);
}

export function reviewArchitecture(subject: Subject): Promise<void> {
  return study(subject, ['score', '--judge'], t('Score', '得分'));
}

export function measureSections(subject: Subject): Promise<void> {
  return study(subject, ['sections'], t('Sections', '各节'), 'cases');
}

export function testTriggers(subject: Subject): Promise<void> {
  return study(subject, ['triggers'], t('Triggers', '触发测试'), 'triggers');
}
