import { type ExtensionContext, StatusBarAlignment, window } from 'vscode';
import { isSkillFile } from '../current-skill';
import { t } from '../locale';
import type { ServerLink } from './server-link';

/** The structural score of the skill in the active editor. */
export function registerScoreBar(context: ExtensionContext, server: ServerLink): void {
  const item = window.createStatusBarItem('skillgauge.score', StatusBarAlignment.Right, 101);
  item.name = t('Skillgauge Structural Score', 'Skillgauge 结构得分');
  item.command = 'skillgauge.showScore';
  item.tooltip = t(
    'Skillgauge: this counts defects in the text. It does not predict whether the skill helps. Click for the breakdown.',
    'Skillgauge：此分数统计文本中的缺陷，并不预测技能是否有效。点击查看明细。',
  );

  async function update(): Promise<void> {
    const document = window.activeTextEditor?.document;
    if (!document || !isSkillFile(document.uri)) return item.hide();
    // A server that is restarting has no score, and will check the file again when it is back.
    const score = await server.ask('skillgauge/score', document).catch(() => null);
    if (document !== window.activeTextEditor?.document) return;
    if (!score) return item.hide();
    const { points, outOf } = score;
    item.text = `$(dashboard) ${t('Structure', '结构')} ${points}/${outOf}`;
    item.accessibilityInformation = {
      label: t(`Structural score: ${points} of ${outOf}`, `结构得分：${points} 分，满分 ${outOf} 分`),
    };
    item.show();
  }

  context.subscriptions.push(item, window.onDidChangeActiveTextEditor(update), server.onChecked(update));
}
