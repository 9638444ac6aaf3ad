import { basename, dirname } from 'node:path';
import { type ViewBadge, workspace } from 'vscode';
import type { Draft, LibraryListing, ListedSkill } from '../../app/library/list';
import type { Archived } from '../../library/curation/archive';
import type { HostListing } from '../../library/listing';
import type { LibraryFinding } from '../../library/problems';
import type { Standing, Status } from '../../library/status';
import type { LibrarySkill } from '../../library/survey';
import { plural } from '../../rubric/plural';
import { localTime, points } from '../figures';
import type { Job } from '../jobs/unfinished';
import { t } from '../locale';
import { opening } from '../opening';
import { CONCERNS, type Concern, concernOf } from './attention';
import { group, type Row } from './tree';

/** Each has a shape as well as a colour. */
const STATUS_STYLES: Record<Status, { label: string; icon: Row['icon'] }> = {
  harmful: { label: t('Harmful', '有害'), icon: ['error', 'problemsErrorIcon.foreground'] },
  stale: { label: t('Stale', '已过期'), icon: ['history', 'problemsWarningIcon.foreground'] },
  verified: { label: t('Verified', '已验证'), icon: ['pass', 'charts.green'] },
  unverified: { label: t('Unverified', '未验证'), icon: ['circle-large-outline'] },
};
const WARNING: Row['icon'] = ['warning', 'problemsWarningIcon.foreground'];

const CONCERN_STYLES: Record<Concern, { label: string; icon: Row['icon']; action: string }> = {
  errors: {
    label: t('With errors', '有错误'),
    icon: ['error', 'problemsErrorIcon.foreground'],
    action: t('Open and fix', '打开并修正'),
  },
  harmful: { ...STATUS_STYLES.harmful, action: t('Improve or archive', '改进或归档') },
  stale: { ...STATUS_STYLES.stale, action: t('Evaluate again', '重新评估') },
  unfinished: {
    label: t('Unfinished', '未完成'),
    icon: ['debug-pause', 'problemsWarningIcon.foreground'],
    action: t('Resume', '继续'),
  },
};

const whole = new Intl.NumberFormat('en-US');
const compact = new Intl.NumberFormat('en-US', { notation: 'compact' });
const shownFolder = (file: string): string => workspace.asRelativePath(dirname(file));

function standingLines({ status, reason, effect, architecture, override }: Standing): (string | undefined)[] {
  const [size, low, high] = [effect?.difference ?? 0, ...(effect?.interval ?? [])].map(points);
  const old = t(' (stale)', '（已过期）');
  return [
    t(`${STATUS_STYLES[status].label}. ${reason}`, `${STATUS_STYLES[status].label}。${reason}`),
    effect &&
      t(`Difference in score: ${size} points (${low} to ${high})`, `得分之差：${size} 个百分点（${low} 至 ${high}）`) +
        (effect.stale ? old : ''),
    architecture &&
      `${t('Architecture: ', '架构：')}${architecture.points}/${architecture.outOf}${architecture.stale ? old : ''}`,
    override && t(`Admitted by override: ${override.reason}`, `破例准入：${override.reason}`),
  ];
}

function useRow({ name, file, conditional }: LibrarySkill['uses'][number]): Row {
  if (!file) return { key: name, label: name, description: t('missing', '缺失'), icon: WARNING };
  const description = conditional ? t('sometimes used', '有时使用') : t('used', '被使用');
  return { key: name, label: name, description, icon: ['arrow-right'], command: opening(file) };
}

function runnerRow({ label, status, reason }: Standing['runners'][number], index: number): Row {
  const { label: description, icon } = STATUS_STYLES[status];
  return { key: `runner ${index}`, label, description, tooltip: reason, icon };
}

function copyRow(file: string): Row {
  return {
    key: file,
    label: shownFolder(file),
    description: t('the same skill', '同一技能'),
    icon: ['copy'],
    command: opening(file),
  };
}

function skillRow(skill: ListedSkill): Row<string> {
  const {
    name,
    file,
    status,
    score,
    findings,
    effect,
    tokens,
    override,
    place,
    uses,
    runners,
    copies = [],
    interrupted,
  } = skill;
  const concern = concernOf(skill);
  const change = effect && !effect.stale && !effect.caveat && points(effect.difference);
  const facts = [
    concern && CONCERN_STYLES[concern].action,
    score && `${score.points}/${score.outOf}`,
    change &&
      (effect.verdict === 'inconclusive' ? t('inconclusive', '尚无定论') : t(`${change} pts`, `${change} 个百分点`)),
    `${compact.format(tokens.listing + tokens.body)} ${t('tokens', 'token')}`,
    override && t('override', '破例'),
    place === 'user' && t('personal', '个人'),
    copies.length > 0 && t(`in ${copies.length + 1} places`, `共 ${copies.length + 1} 处`),
  ];
  const [always, onUse] = [tokens.listing, tokens.body].map((size) => whole.format(size));
  const tooltip = [
    shownFolder(file),
    ...standingLines(skill),
    interrupted &&
      t(
        `Its evaluation from ${localTime(interrupted.startedAt)} did not finish. Resume goes on with ${interrupted.runner}.`,
        `它在 ${localTime(interrupted.startedAt)} 的评估没有完成。继续时沿用 ${interrupted.runner}。`,
      ),
    findings &&
      t(
        `${plural(findings.error, 'error')}, ${plural(findings.warning, 'warning')}`,
        `${findings.error} 个错误，${findings.warning} 个警告`,
      ),
    t(
      `About ${always} tokens in every conversation, and ${onUse} when it is used`,
      `每次对话约 ${always} 个 token，使用时另加 ${onUse} 个`,
    ),
  ];
  return {
    key: file,
    label: name,
    description: facts.filter(Boolean).join(' · '),
    tooltip: tooltip.filter(Boolean).join('\n'),
    icon: (concern ? CONCERN_STYLES[concern] : STATUS_STYLES[status]).icon,
    contextValue: ['skill', status === 'harmful' && status, interrupted && 'unfinished'].filter(Boolean).join(' '),
    command: opening(file),
    children: [...(runners.length > 1 ? runners.map(runnerRow) : []), ...uses.map(useRow), ...copies.map(copyRow)],
    subject: file,
  };
}

function findingRow({ rule, severity, subject, message, files, line }: LibraryFinding, index: number): Row {
  const [first, second] = files;
  const places = files.map((file) => ({
    key: file,
    label: basename(dirname(file)),
    description: shownFolder(dirname(file)),
    command: opening(file),
  }));
  return {
    key: `${index} ${rule} ${subject}`,
    label: subject,
    description: rule,
    tooltip: message,
    icon: severity === 'info' ? ['info', 'problemsInfoIcon.foreground'] : WARNING,
    ...(second ? { children: places } : { command: first ? opening(first, line) : undefined }),
  };
}

function listingRow({ host, name, installed, skills, characters, budget, cut }: HostListing): Row {
  const size = whole.format(characters);
  const share = budget ? `${size} / ${whole.format(budget)}` : size;
  const lines = [
    t(
      `The names and descriptions of ${plural(skills, 'skill')} take about ${size} characters.`,
      `${skills} 个技能的名称和描述约占 ${size} 个字符。`,
    ),
    !budget && t('This host has no known budget for them.', '此宿主没有已知的预算。'),
    cut > 0 && t(`It cuts ${plural(cut, 'description')} short.`, `它会截断 ${cut} 条描述。`),
  ];
  return {
    key: host,
    label: name,
    description: installed ? share : t(`${share} if installed`, `${share}（若安装）`),
    tooltip: lines.filter(Boolean).join('\n'),
    icon: installed && characters > (budget ?? characters) ? WARNING : ['dashboard'],
  };
}

function draftRow(draft: Draft): Row<string> {
  const { name, file, status } = draft;
  const tooltip = standingLines(draft).filter(Boolean).join('\n');
  return {
    key: file,
    label: name,
    description: STATUS_STYLES[status].label,
    tooltip,
    icon: ['edit'],
    contextValue: 'draft',
    command: opening(file),
    subject: file,
  };
}

function archivedRow({ name, archive, reason }: Archived): Row<string> {
  return {
    key: archive,
    label: name,
    description: reason,
    tooltip: archive,
    icon: ['archive'],
    contextValue: 'archived',
    subject: archive,
  };
}

function jobRow(job: Job): Row<Job> {
  const { name, folder, title } = job;
  const { action, icon } = CONCERN_STYLES.unfinished;
  const tooltip = t(
    'It did not finish. Resume goes on with the runner that it began with.',
    '它没有完成。继续时沿用开始时的运行器。',
  );
  return {
    key: `${name} ${folder}`,
    label: title,
    description: action,
    tooltip,
    icon,
    contextValue: 'job',
    subject: job,
  };
}

export function skillRows(
  { skills, findings, listings, drafts, archived, unreadable }: LibraryListing,
  jobs: Job[],
): Row[] {
  const sorted = skills.toSorted((a, b) => a.name.localeCompare(b.name));
  const rowsUnder = (key: Concern | Status, { label }: { label: string }): Row[] =>
    group({ key, label, expanded: true, contextValue: `all-${key}` }, [
      ...(key === 'unfinished' ? jobs.map(jobRow) : []),
      ...sorted.filter((skill) => (concernOf(skill) ?? skill.status) === key).map(skillRow),
    ]);
  return [
    ...CONCERNS.flatMap((concern) => rowsUnder(concern, CONCERN_STYLES[concern])),
    ...group({ key: 'findings', label: t('Findings', '问题') }, findings.map(findingRow)),
    ...group({ key: 'listings', label: t('Listing budgets', '列表预算') }, listings.map(listingRow)),
    ...group({ key: 'archive', label: t('Archive', '归档') }, archived.map(archivedRow)),
    ...group(
      { key: 'unreadable', label: t('Could not be read', '无法读取') },
      unreadable.map(({ path, cause }) => ({
        key: path,
        label: workspace.asRelativePath(path),
        tooltip: cause,
        icon: WARNING,
      })),
    ),
    ...group({ key: 'drafts', label: t('Drafts', '草稿'), expanded: true }, drafts.map(draftRow)),
    ...(['verified', 'unverified'] as const).flatMap((status) => rowsUnder(status, STATUS_STYLES[status])),
  ];
}

export function attentionBadge({ skills }: LibraryListing, jobs: Job[]): ViewBadge | undefined {
  const value = new Set([
    ...skills.filter(concernOf).map(({ file }) => dirname(file)),
    ...jobs.map(({ folder }) => folder),
  ]).size;
  const tooltip = t(`${plural(value, 'skill needs', 'skills need')} attention`, `${value} 个技能需要处理`);
  return value > 0 ? { value, tooltip } : undefined;
}
