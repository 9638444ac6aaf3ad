import { dirname } from 'node:path';
import type { Command } from 'commander';
import { type Archived, archiveSkill, restoreSkill } from '../../library/curation/archive';
import { type Proposal, proposeRetirements } from '../../library/curation/proposals';
import { contentOf } from '../../library/duplicates';
import { currentCasesHash } from '../../library/evidence/trials';
import { userFolders } from '../../library/host-folders';
import { surveyLibrary } from '../../library/survey';
import { withoutPrivate } from '../../library/without-private';
import { isWithin } from '../../workspace/cases/places';
import { t } from '../../workspace/locale';
import { projectRoot } from '../../workspace/project';
import { isAttended } from '../attended';
import { formatOption } from '../command';
import { openConversation } from '../conversation';
import { print, printJson } from '../terminal-text';
import { addScope, type ScopeFlags, scopeOf } from './scope';

interface Flags extends ScopeFlags {
  format: 'text' | 'json';
  yes?: boolean;
  plan?: boolean;
  restore?: string;
}

/** What `skillgauge curate --format json` prints. `archive` is where a skill went, if it did. */
export interface CurateOutput {
  proposals: (Proposal & { archive?: string })[];
  restored?: Archived;
}

function consent({ yes, plan }: Flags): (proposal: Proposal) => Promise<string | undefined> {
  if (plan || (!yes && !isAttended)) return async () => 'stop';
  if (yes) return async ({ caution }) => (caution ? 'keep' : 'archive');
  const conversation = openConversation();
  return ({ name, file, reason, caution }) =>
    conversation.ask({
      message: t(`Archive ${name}?`, `要归档 ${name} 吗？`),
      detail: [
        dirname(file),
        reason,
        caution,
        t('Nothing is deleted, and it can be restored.', '不会删除任何内容，之后可以恢复。'),
      ]
        .filter(Boolean)
        .join('\n'),
      choices: [
        { id: 'archive', label: t('Archive', '归档') },
        { id: 'keep', label: t('Keep', '保留') },
      ],
    });
}

function textOf({ proposals, restored }: CurateOutput, { yes }: Flags): string {
  if (restored)
    return t(`${restored.name} is back at ${restored.from}.`, `${restored.name} 已恢复到 ${restored.from}。`);
  if (proposals.length === 0) return t('The evidence speaks against no skill.', '没有证据表明需要停用任何技能。');
  const told = proposals.map(({ name, file, ground, reason, caution, archive }) => {
    const outcome = archive ? t(`Archived at ${archive}.`, `已归档到 ${archive}。`) : t('Kept.', '已保留。');
    return [`${name} (${ground}): ${dirname(file)}`, reason, caution, outcome].filter(Boolean).join('\n  ');
  });
  const next = proposals.some(({ archive }) => archive)
    ? t('"skillgauge curate --restore NAME" brings one back.', '可用 "skillgauge curate --restore 名称" 恢复。')
    : !yes && t('Nothing was moved. Pass --yes to archive these.', '未移动任何内容。加 --yes 可将它们归档。');
  return [...told, next].filter(Boolean).join('\n\n');
}

const stateOf = ({ file }: Proposal): string => `${contentOf(file)} ${currentCasesHash(dirname(file))}`;

async function curate(roots: string[], flags: Flags): Promise<CurateOutput> {
  const scope = scopeOf(roots, flags);
  if (flags.restore) return { proposals: [], restored: restoreSkill(scope, flags.restore) };
  const proposals: CurateOutput['proposals'] = proposeRetirements(surveyLibrary(scope).skills);
  const states = new Map(proposals.map((proposal) => [proposal, stateOf(proposal)]));
  const decide = consent(flags);
  for (const proposal of proposals) {
    const folder = dirname(proposal.file);
    if (isWithin(folder, process.cwd())) {
      proposal.caution = t('It holds the working folder, so it is not moved.', '当前工作目录位于其中，因此不会移动。');
      continue;
    }
    if (proposals.some(({ file, archive }) => archive && isWithin(dirname(file), folder))) continue;
    const decision = await decide(proposal);
    if (decision === 'keep') continue;
    if (decision !== 'archive') break;
    if (stateOf(proposal) !== states.get(proposal)) {
      proposal.caution = t('It changed while the question was open.', '在等待回答期间，它发生了改动。');
      continue;
    }
    const searched = [...scope.roots, projectRoot(dirname(folder)), ...userFolders()];
    proposal.archive = archiveSkill(folder, proposal.name, withoutPrivate(proposal.reason), searched).archive;
  }
  return { proposals };
}

export function define(command: Command): void {
  addScope(command)
    .option('--yes', 'archive without asking, but for skills that use others or are used')
    .option('--plan', 'list the proposals, and ask nothing')
    .option('--restore <name>', 'put an archived skill back')
    .addOption(formatOption('text', 'json'))
    .action(async (roots: string[], flags: Flags) => {
      const output = await curate(roots, flags);
      if (flags.format === 'json') printJson(output);
      else print(textOf(output, flags));
    });
}
