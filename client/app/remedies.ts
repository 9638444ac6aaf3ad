import { commands, window } from 'vscode';
import type { Remedy } from '../../workspace/user-error';
import { plainText } from '../escaping';
import { answered } from '../input';
import { t } from '../locale';
import { opening } from '../opening';

/** A use case's error that has a way out. `folder` is that of the skill or library that it is about. */
export class RemediableError extends Error {
  constructor(
    message: string,
    readonly remedy: Remedy,
    readonly folder: string | undefined,
  ) {
    super(message);
  }
}

interface Button {
  title: string;
  /** The command that it runs, on the folder of the failed task. */
  command?: string;
  /** What the command takes in place of that folder. */
  arguments?: unknown[];
  /** Given what that command returned, the options with which the request is sent again. */
  changes?(returned: object): object;
}

const chooseRunner = (): Button => ({
  title: t('Choose Runner', '选择运行器'),
  command: 'skillgauge.chooseRunner',
  changes: (runner) => runner,
});

/** A remedy that only a terminal can meet has no button. */
const BUTTONS: { [Code in Remedy['code']]?: (facts: Extract<Remedy, { code: Code }>, folder?: string) => Button } = {
  'choose-runner': chooseRunner,
  'complete-runner': chooseRunner,
  'list-runners': chooseRunner,
  'open-file': ({ file, line }) => opening(file, line),
  'choose-judge': () => ({
    title: t('Choose Judge', '选择评审'),
    command: 'skillgauge.chooseJudge',
    changes: (judge) => judge,
  }),
  'fix-findings': () => ({
    title: t('Show Problems', '显示问题'),
    command: 'workbench.actions.view.problems',
    arguments: [],
  }),
  draft: ({ kind }) => ({
    title: t('Draft Them', '起草'),
    command: kind === 'cases' ? 'skillgauge.draftCases' : 'skillgauge.testTriggers',
  }),
  'raise-run-cap': ({ runs }) => ({
    title: t(`Allow ${runs} Runs`, `允许运行 ${runs} 次`),
    changes: () => ({ maxRuns: runs }),
  }),
  evaluate: () => ({ title: t('Evaluate', '评估'), command: 'skillgauge.evaluate' }),
  resume: ({ id }, folder) => ({ title: t('Resume', '继续'), command: 'skillgauge.resume', arguments: [folder, id] }),
  'start-anew': () => ({ title: t('Start Over', '重新开始'), command: 'skillgauge.evaluate' }),
  'list-rules': () => ({ title: t('Read the Rules', '查看规则说明'), command: 'skillgauge.showRule', arguments: [] }),
  'list-evaluations': () => ({ title: t('Show Evaluations', '显示评估'), command: 'skillgauge.showEvaluations' }),
  'replace-skill': () => ({ title: t('Archive It and Admit', '归档它并准入'), changes: () => ({ replace: true }) }),
  'write-outline': () => ({ title: t('Write an Outline', '生成提纲'), changes: () => ({ outline: true }) }),
};

function buttonOf(remedy: Remedy | undefined, folder: string | undefined): Button | undefined {
  const make = remedy && (BUTTONS[remedy.code] as ((facts: Remedy, folder?: string) => Button) | undefined);
  return remedy && make && { arguments: [folder], ...make(remedy, folder) };
}

/** Shows a message whose request cannot be sent again, so its button can only run a command. */
export async function showWithRemedy(
  show: 'showInformationMessage' | 'showWarningMessage' | 'showErrorMessage',
  { message, remedy, folder }: { message: string; remedy?: Remedy; folder?: string },
): Promise<void> {
  const buttons = [buttonOf(remedy, folder) ?? []].flat().filter(({ command }) => command);
  const pressed = await window[show](plainText(message), ...buttons);
  if (pressed?.command) await commands.executeCommand(pressed.command, ...(pressed.arguments ?? []));
}

/** The options that a failed request is to be sent again with. An error that no option fixes is rethrown. */
export async function offerRemedy(error: unknown): Promise<object> {
  if (!(error instanceof RemediableError)) throw error;
  const button = buttonOf(error.remedy, error.folder);
  if (!button?.changes) throw error;
  answered(await window.showErrorMessage(plainText(error.message), button));
  const { command, arguments: args = [] } = button;
  return button.changes(command ? answered(await commands.executeCommand<object | undefined>(command, ...args)) : {});
}
