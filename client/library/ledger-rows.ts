import type { EntryState } from '../../library/ledger/entries';
import type { Settlement } from '../../library/ledger/events';
import type { ListedEntry, NamedCredit, Overview } from '../../library/ledger/overview';
import { plural } from '../../rubric/plural';
import { localTime } from '../figures';
import { t } from '../locale';
import { opening } from '../opening';
import { group, type Row } from './tree';

const STATES: Record<EntryState, { name: string; icon: Row['icon'] }> = {
  predicted: { name: t('predicted', '已预测'), icon: ['clock'] },
  verified: { name: t('verified', '已验证'), icon: ['pass', 'charts.green'] },
  refuted: { name: t('refuted', '已否定'), icon: ['error', 'problemsErrorIcon.foreground'] },
  unverified: { name: t('unverified', '未验证'), icon: ['question'] },
};
const SOURCES: Record<Settlement['source'], string> = {
  check: t('a check', '检查'),
  person: t('a person', '人工'),
  judge: t('a judge', '评审'),
  agent: t("the agent's own word", '智能体自述'),
};

function entryRow(entry: ListedEntry): Row<ListedEntry> {
  const { id, at, goal, action, success, check, skills, lessons, state, history, kind } = entry;
  const facts: [string, string | undefined][] = [
    [t('Action', '行动'), action],
    [t('Success', '成功标准'), success],
    [t('Check', '检查'), check],
    [t('Relied on', '依赖'), [...skills.map(({ name }) => name), ...lessons].join(', ')],
  ];
  const told = facts.flatMap(([label, text]) => (text ? { key: label, label, description: text, tooltip: text } : []));
  const said = history.map(({ id: key, at: time, outcome, source, note }) => ({
    key,
    label: `${STATES[outcome].name} · ${SOURCES[source]}`,
    description: note ?? localTime(time),
    tooltip: [localTime(time), note].filter(Boolean).join('\n'),
  }));
  return {
    key: id,
    label: goal,
    description: `${STATES[state].name} · ${localTime(at)}`,
    tooltip: `${goal}\n${id}`,
    icon: STATES[state].icon,
    contextValue: kind === 'work' && state === 'verified' ? 'entry-succeeded' : 'entry',
    children: [...told, ...said],
    subject: entry,
  };
}

function creditRow({ kind, name, verified, refuted }: NamedCredit): Row {
  const description = t(`${verified} verified, ${refuted} refuted`, `${verified} 次验证，${refuted} 次否定`);
  const [icon, tooltip] = kind === 'skill' ? ['tools', t('A skill', '技能')] : ['lightbulb', t('A lesson', '经验')];
  return { key: `${kind} ${name}`, label: name, description, tooltip, icon: [icon] };
}

function changeRow(change: Overview['changes'][number]): Row {
  const override = change.type === 'admission' ? change.override : undefined;
  const [icon, what] = {
    admission: override ? ['warning', t('admitted by override', '破例准入')] : ['sign-in', t('admitted', '已准入')],
    archival: ['archive', t('archived', '已归档')],
    restoration: ['discard', t('restored', '已恢复')],
  }[change.type] as [string, string];
  const tooltip = [change.skill.path, change.type === 'admission' ? override?.reason : change.reason]
    .filter(Boolean)
    .join('\n');
  return {
    key: change.id,
    label: change.skill.name,
    description: `${what} · ${localTime(change.at)}`,
    tooltip,
    icon: [icon],
  };
}

function skippedRow({ file, line, cause }: Overview['skipped'][number]): Row {
  const description =
    cause === 'damaged' ? t('damaged', '已损坏') : t('written by a newer Skillgauge', '由更新版本写入');
  return {
    key: `${file}:${line}`,
    label: t(`Line ${line}`, `第 ${line} 行`),
    description,
    command: opening(file, line),
  };
}

export function ledgerRows({ entries, credit, changes, skipped, unshared }: Overview): Row[] {
  const newestFirst = entries.toReversed();
  const share: Row = {
    key: 'share',
    label: t(
      `Share ${plural(unshared, 'event that is', 'events that are')} on this machine alone`,
      `共享仅在本机的 ${unshared} 条记录`,
    ),
    icon: ['cloud-upload'],
    command: { command: 'skillgauge.shareLedger', title: '' },
  };
  return [
    ...(unshared > 0 ? [share] : []),
    ...group(
      { key: 'audit', label: t('Never settled', '从未结算'), expanded: true },
      newestFirst.filter(({ source }) => !source).map(entryRow),
    ),
    ...group({ key: 'credit', label: t('Credit', '功劳') }, credit.map(creditRow)),
    ...group(
      { key: 'changes', label: t('Admissions and retirements', '准入与停用') },
      changes.toReversed().map(changeRow),
    ),
    ...group({ key: 'skipped', label: t('Lines passed over', '跳过的行') }, skipped.map(skippedRow)),
    ...group(
      { key: 'settled', label: t('Settled', '已结算'), expanded: true },
      newestFirst.filter(({ source }) => source).map(entryRow),
    ),
  ];
}
