import type { LibraryListing } from '../../app/library/list';
import type { LibrarySkill } from '../../library/survey';
import {
  copiesNote,
  figureHeadings,
  figuresOf,
  listingCells,
  listingHeadings,
  runnerLines,
  statusName,
  tallyOf,
} from '../../library/wording';
import { t } from '../../workspace/locale';
import { textTable } from '../../workspace/text-table';

/** Each composite skill over what it uses. A skill that was already drawn out is not drawn out again. */
function useTrees(skills: LibrarySkill[]): string[] {
  const byFile = new Map(skills.map((skill) => [skill.file, skill]));
  const drawn = new Set<LibrarySkill>();
  const branches = (skill: LibrarySkill, indent: string, above: LibrarySkill[]): string[] => {
    drawn.add(skill);
    return skill.uses.flatMap(({ name, file, conditional }, index) => {
      const used = byFile.get(file ?? '');
      const isLast = index === skill.uses.length - 1;
      const marks = [
        !file && t('missing', '缺失'),
        conditional && t('sometimes', '有时'),
        used && above.includes(used)
          ? t('cycle', '循环')
          : used?.uses.length && drawn.has(used) && t('see above', '见上'),
      ].filter(Boolean);
      const line = `${indent}${isLast ? '└─' : '├─'} ${name}${marks.length > 0 ? ` (${marks.join(', ')})` : ''}`;
      return used && !drawn.has(used)
        ? [line, ...branches(used, indent + (isLast ? '   ' : '│  '), [...above, used])]
        : [line];
    });
  };
  return skills
    .filter(({ kind }) => kind === 'composite')
    .sort((a, b) => Math.sign(a.usedBy.length) - Math.sign(b.usedBy.length))
    .flatMap((skill) => (drawn.has(skill) ? [] : [skill.name, ...branches(skill, '', [skill])]));
}

function section(title: string, lines: string[]): string[] {
  return lines.length > 0 ? [`${title}\n${lines.join('\n').replace(/^/gm, '  ')}`] : [];
}

export function libraryText(library: LibraryListing, pathOf: (file: string) => string): string {
  const { skills, findings, listings, drafts, archived, unreadable } = library;
  const headings = [t('Skill', '技能'), t('Status', '状态'), ...figureHeadings(), t('Path', '路径')];
  const rows = skills.map((skill) => [skill.name, statusName(skill.status), ...figuresOf(skill), skill.path]);
  const notes = skills.flatMap(({ name, path, status, reason, effect, override, runners, copies }) =>
    [
      effect && status !== 'verified' && reason,
      ...runnerLines({ runners }),
      copies && copiesNote(copies.map(pathOf)),
      override && t(`Admitted by override: ${override.reason}`, `破例准入：${override.reason}`),
    ]
      .filter(Boolean)
      .map((note) => `${skills.some((other) => other.name === name && other.path !== path) ? path : name}: ${note}`),
  );
  const faults = findings.flatMap(({ severity, rule, message, files, line }) => [
    `${severity} ${rule}: ${message}`,
    ...files.map((file) => `  ${pathOf(file)}${line ? `:${line}` : ''}`),
  ]);
  const renew = t('"skillgauge reevaluate" evaluates the stale ones.', '可用 "skillgauge reevaluate" 评估过期的技能。');
  return [
    ...(rows.length > 0 ? [textTable([headings, ...rows])] : []),
    ...section(t('Why', '原因'), notes),
    ...section(t('Which skill uses which', '技能之间的使用关系'), useTrees(skills)),
    ...section(t('Findings', '问题'), faults),
    ...section(
      t("The listing, against each host's budget", '技能列表与各宿主的预算'),
      listings.length > 0 ? [textTable([listingHeadings(), ...listings.map(listingCells)])] : [],
    ),
    ...section(
      t('Drafts', '草稿'),
      drafts.map(({ file, status }) => `${pathOf(file)} (${statusName(status)})`),
    ),
    ...section(
      t('Archived', '已归档'),
      archived.map(({ archive, reason = '' }) => `${pathOf(archive)}: ${reason}`),
    ),
    ...section(
      t('Could not be read', '无法读取'),
      unreadable.map(({ cause }) => cause),
    ),
    [`${tallyOf(skills)}${t('.', '。')}`, ...(skills.some(({ status }) => status === 'stale') ? [renew] : [])].join(
      ' ',
    ),
  ].join('\n\n');
}
