import { verdictName } from '../evaluation/results/wording';
import { plural } from '../rubric/plural';
import { count, points, range } from '../workspace/figures';
import { t } from '../workspace/locale';
import type { RunnerStanding } from './evidence/runner-status';
import type { ListedEntry } from './ledger/overview';
import type { HostListing } from './listing';
import type { Effect, Status } from './status';
import type { LibrarySkill } from './survey';

export const STATUSES: readonly Status[] = ['verified', 'stale', 'harmful', 'unverified'];

export function statusName(status: Status): string {
  return {
    verified: t('verified', '已验证'),
    stale: t('stale', '已过期'),
    harmful: t('harmful', '有害'),
    unverified: t('unverified', '未验证'),
  }[status];
}

export function effectText({ difference, interval }: Effect): string {
  const [size, within] = [points(difference), range(interval)];
  return t(`Difference in score: ${size} points (${within}).`, `得分之差：${size} 个百分点（${within}）。`);
}

/** A line for each runner, where there is more than one. */
export function runnerLines({ runners }: Pick<LibrarySkill, 'runners'>): string[] {
  const line = ({ label, status, effect }: RunnerStanding): string =>
    `${label}: ${statusName(status)} · ${measuredText(effect)}`;
  return runners.length > 1 ? runners.map(line) : [];
}

function measuredText({ verdict, caveat, difference, interval, stale }: Effect): string {
  const name = caveat ? t('no evidence', '不构成证据') : verdictName(verdict);
  const measured = `${name} ${points(difference)} (${range(interval)})`;
  return stale ? t(`was: ${measured}`, `此前：${measured}`) : measured;
}

export function copiesNote(paths: string[]): string {
  return t(`The same skill is also at ${paths.join(', ')}.`, `同一技能也位于 ${paths.join('、')}。`);
}

export function tallyOf(skills: LibrarySkill[]): string {
  const parts = STATUSES.map(
    (status) => `${skills.filter((skill) => skill.status === status).length} ${statusName(status)}`,
  );
  return t(`${plural(skills.length, 'skill')}: ${parts.join(', ')}`, `${skills.length} 个技能：${parts.join('，')}`);
}

export const figureHeadings = (): string[] => [
  t('Score', '评分'),
  t('Measured effect', '实测效果'),
  t('Tokens: listing + body', 'Token：列表 + 正文'),
];

export function figuresOf({ score, effect, tokens }: LibrarySkill): string[] {
  return [
    score ? `${score.points}/${score.outOf}` : '–',
    effect ? measuredText(effect) : t('not measured', '未测量'),
    `${count(tokens.listing)} + ${count(tokens.body)}`,
  ];
}

export const listingHeadings = (): string[] => [
  t('Host', '宿主'),
  t('Skills', '技能数'),
  t('Characters', '字符数'),
  t('Budget', '预算'),
  t('Descriptions cut', '被截断的描述'),
];

export function listingCells({ name, installed, skills, characters, budget, cut }: HostListing): string[] {
  return [
    name,
    installed ? count(skills) : t(`${count(skills)}, if installed`, `${count(skills)}（若安装）`),
    count(characters),
    budget
      ? t(
          `${Math.round((100 * characters) / budget)}% of ${count(budget)}`,
          `${count(budget)} 的 ${Math.round((100 * characters) / budget)}%`,
        )
      : t('none known', '未知'),
    count(cut),
  ];
}

/** An entry's state, with the source that it rests on. */
export function stateText({ state, source, history }: ListedEntry): string {
  const name = {
    predicted: t('predicted', '已预测'),
    verified: t('verified', '已验证'),
    refuted: t('refuted', '已否定'),
    unverified: t('unverified', '未验证'),
  }[state];
  const by = {
    check: t('check', '检查'),
    person: t('person', '人工'),
    judge: t('judge', '评审'),
    agent: t("agent's word only", '仅有智能体自述'),
  }[source ?? 'agent'];
  return history.length > 0 ? t(`${name} (${by})`, `${name}（${by}）`) : name;
}
