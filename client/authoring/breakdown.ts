import { commands, type QuickPickItem, QuickPickItemKind, Range, type TextDocument, window, workspace } from 'vscode';
import type { Breakdown, Deduction, DimensionScore } from '../../server/protocol';
import { currentSkill } from '../current-skill';
import { withoutIcons } from '../escaping';
import { t } from '../locale';
import type { ServerLink } from './server-link';

interface Row extends QuickPickItem {
  choose?(): unknown;
}

function deductionRow({ message, range: { start, end }, points }: Deduction, document: TextDocument): Row {
  const selection = new Range(start.line, start.character, end.line, end.character);
  return {
    label: `$(blank) $(blank) −${points}  ${t(`Line ${start.line + 1}`, `第 ${start.line + 1} 行`)}`,
    description: withoutIcons(message),
    choose: () => window.showTextDocument(document, { selection }),
  };
}

function checkedRows(dimension: DimensionScore & { state: 'checked' }, title: string, document: TextDocument): Row[] {
  const deductions = dimension.deductions.map((deduction) => deductionRow(deduction, document));
  const icon = deductions.length === 0 ? 'pass' : 'warning';
  const description = `${dimension.points}/${dimension.outOf}`;
  return [{ label: `$(${icon}) ${title}`, description, choose: deductions[0]?.choose }, ...deductions];
}

function rowsOf(dimension: DimensionScore, index: number, document: TextDocument): Row[] {
  const title = `${index + 1}. ${dimension.name}`;
  if (dimension.state === 'checked') return checkedRows(dimension, title, document);
  const [icon, standing] =
    dimension.state === 'measured'
      ? ['beaker', `${dimension.points}/${dimension.outOf}`]
      : dimension.state === 'stale'
        ? ['history', t('stale', '已过期')]
        : ['circle-large-outline', t('not measured', '未测量')];
  const command = dimension.id === 'effect' ? 'skillgauge.evaluate' : 'skillgauge.reviewArchitecture';
  return [
    {
      label: `$(${icon}) ${title}`,
      description: `${standing} · ${withoutIcons(dimension.note)}`,
      choose: () => commands.executeCommand(command, document.uri),
    },
  ];
}

function titleOf({ structure, total }: Breakdown): string {
  const rules = `${t('Structure', '结构')} ${structure.points}/${structure.outOf}`;
  return total ? `${rules} · ${t('With measurements', '含实测')} ${total.points}/${total.outOf}` : rules;
}

/** The nine dimensions, each with the findings that cost it points. A row leads to its finding or its measurement. */
export async function showBreakdown(server: ServerLink, argument: unknown): Promise<void> {
  const skill = await currentSkill(argument);
  const document = await workspace.openTextDocument(skill.file);
  const breakdown = await server.ask('skillgauge/breakdown', document);
  if (!breakdown) {
    throw new Error(t(`skillgauge.json ignores ${skill.name}.`, `skillgauge.json 忽略了 ${skill.name}。`));
  }
  const manual: Row[] = [
    { label: '', kind: QuickPickItemKind.Separator },
    {
      label: `$(book) ${t('Read the rules', '查看规则说明')}`,
      choose: () => commands.executeCommand('skillgauge.showRule'),
    },
  ];
  const rows = breakdown.dimensions.flatMap((dimension, index) => rowsOf(dimension, index, document));
  const picked = await window.showQuickPick([...rows, ...manual], {
    title: `${skill.name}: ${titleOf(breakdown)}`,
    placeHolder: t(
      'A count of defects, not a forecast. Only runs show whether a skill helps.',
      '这是缺陷的统计，不是效果的预测。技能是否有效，只有运行才能说明。',
    ),
    matchOnDescription: true,
  });
  await picked?.choose?.();
}
