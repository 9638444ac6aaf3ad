import { commands, window } from 'vscode';
import { ResponseError } from 'vscode-jsonrpc/node';
import type { Remedy } from '../../workspace/user-error';
import { plainText } from '../escaping';
import { answered } from '../input';
import { t } from '../locale';
import { opening } from '../opening';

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
const BUTTONS: { [Code in Remedy['code']]?: (facts: Extract<Remedy, { code: Code }>) => Button } = {
  'choose-runner': chooseRunner,
  'complete-runner': chooseRunner,
  'list-runners': chooseRunner,
  'open-file': ({ file, line }) => opening(file, line),
  'choose-judge': () => ({
    title: t('Choose Judge', '选择评审'),
    command: 'skillgauge.chooseJudge',
    changes: (judge) => judge,
  }),
  'fix-findings': () => ({ title: t('Show Problems', '显示问题'), command: 'workbench.actions.view.problems' }),
  draft: ({ kind }) => ({
    title: t('Draft Them', '起草'),
    command: kind === 'cases' ? 'skillgauge.draftCases' : 'skillgauge.testTriggers',
  }),
  'raise-run-cap': ({ runs }) => ({
    title: t(`Allow ${runs} Runs`, `允许运行 ${runs} 次`),
    changes: () => ({ maxRuns: runs }),
  }),
  evaluate: () => ({ title: t('Evaluate', '评估'), command: 'skillgauge.evaluate' }),
  resume: ({ id }) => ({
    title: t('Resume', '继续'),
    changes: () => ({ resume: true, more: false, fresh: false, id }),
  }),
  'start-anew': () => ({ title: t('Start Over', '重新开始'), command: 'skillgauge.evaluate' }),
  'list-evaluations': () => ({ title: t('Show Evaluations', '显示评估'), command: 'skillgauge.showEvaluations' }),
  'replace-skill': () => ({ title: t('Archive It and Admit', '归档它并准入'), changes: () => ({ replace: true }) }),
  'write-outline': () => ({ title: t('Write an Outline', '生成提纲'), changes: () => ({ outline: true }) }),
};

function buttonOf(remedy: Remedy | undefined): Button | undefined {
  return remedy && (BUTTONS[remedy.code] as ((facts: Remedy) => Button) | undefined)?.(remedy);
}

/** A notice's task goes on, so its button can only run a command. */
export async function showNotice({ message, remedy }: { message: string; remedy?: Remedy }): Promise<void> {
  const buttons = [buttonOf(remedy) ?? []].flat().filter(({ command }) => command);
  const pressed = await window.showInformationMessage(plainText(message), ...buttons);
  if (pressed?.command) await commands.executeCommand(pressed.command, ...(pressed.arguments ?? []));
}

/** The options that a failed request is to be sent again with. An error that has no button is thrown on. */
export async function offerRemedy(error: unknown, folder: string | undefined): Promise<object> {
  if (!(error instanceof ResponseError)) throw error;
  const button = buttonOf(error.data);
  if (!button) throw error;
  const {
    command,
    arguments: args = [folder],
    changes,
  } = answered(await window.showErrorMessage(plainText(error.message), button));
  const returned = command ? await commands.executeCommand<object | undefined>(command, ...args) : {};
  return answered(returned && changes?.(returned));
}
