import type { ListedEntry, Overview } from '../../library/ledger/overview';
import { stateText } from '../../library/wording';
import { plural } from '../../rubric/plural';
import { excerpt } from '../../workspace/excerpt';
import { moment } from '../../workspace/figures';
import { t } from '../../workspace/locale';
import { textTable } from '../../workspace/text-table';

const LINES_NAMED = 10;

function entryTable(entries: ListedEntry[]): string {
  const headings = [t('Id', '编号'), t('When', '时间'), t('State', '状态'), t('Goal', '目标'), t('Relied on', '依赖')];
  const rows = entries.map((entry) => [
    entry.id,
    moment(entry.at),
    stateText(entry),
    excerpt(entry.goal, 60),
    [...entry.skills.map(({ name }) => name), ...entry.lessons].join(', '),
  ]);
  return textTable([headings, ...rows]);
}

function changeRow(change: Overview['changes'][number]): string[] {
  const { at, skill } = change;
  if (change.type !== 'admission') {
    return [
      moment(at),
      change.type === 'archival' ? t('archived', '已归档') : t('restored', '已恢复'),
      skill.path,
      change.reason ?? '',
    ];
  }
  const { override } = change;
  const how = override ? t('admitted by override', '破例准入') : t('admitted', '已准入');
  return [moment(at), how, skill.path, override ? `${override.reason} (${override.failed.join(', ')})` : ''];
}

export function ledgerText({ entries, changes }: Overview): string {
  const parts = [entries.length > 0 && entryTable(entries), textTable(changes.map(changeRow))];
  return parts.filter(Boolean).join('\n\n') || t('There are no entries.', '没有条目。');
}

export function auditText({ entries }: Pick<Overview, 'entries'>): string {
  if (entries.length === 0) return t('Nothing is waiting to be settled.', '没有待结算的条目。');
  return `${entryTable(entries)}\n\n${t(`Never settled: ${entries.length}.`, `从未结算：${entries.length} 条。`)}`;
}

export function creditText({ credit }: Pick<Overview, 'credit'>): string {
  if (credit.length === 0)
    return t('No settled entry relied on a skill or a lesson.', '还没有已结算的条目依赖过技能或经验。');
  const kinds = { skill: t('skill', '技能'), lesson: t('lesson', '经验') };
  const rows = credit.map(({ kind, name, verified, refuted }) => [name, kinds[kind], `${verified}`, `${refuted}`]);
  return textTable([[t('Name', '名称'), t('Kind', '类别'), t('Verified', '已验证'), t('Refuted', '已否定')], ...rows]);
}

/** What a reader must know about the files themselves. */
export function remarksOn({ skipped, unshared = 0 }: Pick<Overview, 'skipped'> & { unshared?: number }): string[] {
  const causes = {
    damaged: t('This line is damaged or not UTF-8, and was passed over.', '此行已损坏或不是 UTF-8 编码，已跳过。'),
    'newer-version': t(
      'A newer Skillgauge wrote this line. Update to read it.',
      '此行由更新版本的 Skillgauge 写入，请升级后再读取。',
    ),
  };
  const rest = skipped.length - LINES_NAMED;
  return [
    ...skipped.slice(0, LINES_NAMED).map(({ file, line, cause }) => `${file}:${line}: ${causes[cause]}`),
    ...(rest > 0
      ? [t(`${plural(rest, 'more line was', 'more lines were')} passed over.`, `另有 ${rest} 行被跳过。`)]
      : []),
    ...(unshared > 0
      ? [
          t(
            `${plural(unshared, 'event is', 'events are')} on this machine alone. "skillgauge ledger share" updates the shared file.`,
            `有 ${unshared} 条记录仅在本机。可用 "skillgauge ledger share" 加入共享文件。`,
          ),
        ]
      : []),
  ];
}
