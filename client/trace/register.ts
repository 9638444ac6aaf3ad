import { type ExtensionContext, window } from 'vscode';
import type { TraceRequest } from '../../app/trace/trace';
import type { TracedFailure } from '../../library/trace/trace';
import { read } from '../app/requests';
import { registerCommand } from '../command';
import { currentSkill, type SkillLocation } from '../current-skill';
import { answered } from '../input';
import { t } from '../locale';
import { showPage } from '../pages/panel';
import { saveEdits } from '../saving';
import { TraceCoverage } from './coverage';
import { addFailureRow } from './failure-row';
import { ADD_ROW_COMMAND, TraceMarks } from './marks';

type Source = Omit<TraceRequest, 'skill'>;

async function chooseLogs(): Promise<string[]> {
  const title = t("Agents' logs", '智能体日志');
  return answered(await window.showOpenDialog({ title, canSelectMany: true })).map(({ fsPath }) => fsPath);
}

export function registerTrace(context: ExtensionContext): void {
  const showStoredRuns = async (target?: unknown): Promise<void> => show(await currentSkill(target), {});
  const [marks, coverage] = [new TraceMarks(), new TraceCoverage(showStoredRuns)];
  context.subscriptions.push(marks, coverage);

  async function addRow(skill: SkillLocation, failure: TracedFailure | undefined): Promise<void> {
    if (failure && (await addFailureRow(context, skill, failure))) marks.answer(skill, failure);
  }

  async function show(skill: SkillLocation, source: Source): Promise<void> {
    await saveEdits(skill.folder);
    const title = `${t('What agents did', '智能体做了什么')}: ${skill.name}`;
    const { trace, page } = await read(context, 'traceWithPage', { skill: skill.file, ...source }, { title });
    await marks.show(skill, trace);
    coverage.show(skill, trace);
    showPage({
      id: `trace:${skill.file}`,
      title,
      html: page,
      keepsPlace: false,
      actions: {
        storedRuns: () => show(skill, {}),
        chooseLogs: async () => show(skill, { transcripts: await chooseLogs() }),
        myLogs: () => show(skill, { myLogs: true }),
        addRow: (index) => addRow(skill, trace.failures[Number(index)]),
      },
    });
  }

  registerCommand(context, 'skillgauge.trace', showStoredRuns);
  registerCommand(context, 'skillgauge.hideTrace', () => marks.clear());
  registerCommand(context, ADD_ROW_COMMAND, addRow);
}
